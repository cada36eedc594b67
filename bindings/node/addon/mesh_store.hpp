#pragma once

#include <diorama/geometry/mesh.hpp>
#include <map>

#include "store.hpp"

namespace diorama::node {

/// Meshes that JavaScript knows by number. Equal ones get the same number, so that objects which were each given a
/// `new BoxGeometry()` can still be drawn as instances.
class MeshStore {
 public:
  struct Entry {
    Mesh mesh;
    std::size_t users = 1;
    std::size_t batch = 0;  ///< The last that drew it.
  };

  std::size_t add(const Mesh& mesh);
  /// Undoes one `add`.
  void remove(std::size_t id);

  Entry& at(std::size_t id) { return entries_.at(id); }
  std::size_t size() const { return entries_.size(); }

 private:
  /// Views of a mesh's arrays.
  using Contents = std::pair<Primitive, std::array<std::string_view, 5>>;
  /// Unset for a mesh that deforms, which is never an instance.
  static std::optional<Contents> contents_of(const Mesh& mesh);

  Store<Entry> entries_;
  std::map<Contents, std::size_t> ids_;
};

}  // namespace diorama::node
