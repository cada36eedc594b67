#pragma once

#include <diorama/scene/parts.hpp>

namespace diorama::app {

/// A model's parts, and which of them are hidden.
class PartList {
 public:
  std::vector<NamedPart> all;
  std::vector<bool> hidden;

  PartList() = default;
  explicit PartList(const Scene& scene);

  /// Which parts a list such as "lid,3-5" names. Numbers start at 1.
  Result<std::vector<bool>> named_by(std::string_view list) const;
  /// The hidden parts as such a list.
  std::string hidden_list() const;

  /// Hides those that were hidden in another version of the model.
  void hide_as_in(const PartList& earlier);

  /// Makes the scene agree with `hidden`. False if it already did.
  bool apply(Scene& scene);

 private:
  /// Hiding a node would hide its descendants too, so a hidden part's meshes are taken out and wait here.
  std::vector<std::vector<Mesh>> taken_;
};

}  // namespace diorama::app
