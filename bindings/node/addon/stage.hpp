#pragma once

#include <diorama/render/options.hpp>
#include <diorama/scene/scene.hpp>

#include "mesh_store.hpp"
#include "records.hpp"

namespace diorama::node {

/// Turns snapshots of a Three.js scene into a Scene. Objects that differ only in place and colour become instances of
/// one node. Between frames it keeps its nodes' memory, but none of what they drew.
class Stage {
 public:
  MeshStore meshes;
  Store<Texture> textures;

  /// The scene is good until `clear`. Its instances' tints hold the objects' whole colours, so draw it in white.
  const Scene& set(Napi::Object snapshot, const RenderOptions& options);
  void clear();

 private:
  struct Batch {
    Node node;
    const MeshStore::Entry* mesh = nullptr;  ///< Null if no other object may join.
    std::size_t previous = 0;                ///< The one that drew the mesh before, in another style.
    Style style{};
    std::vector<Instance> instances{};  ///< Lent to the node while it is drawn.
  };

  Batch& start_batch(const Mesh& mesh, const Style& style, const RenderOptions& options);
  Batch& shared_batch(MeshStore::Entry& mesh, const Style& style, const RenderOptions& options);
  void add_extra(Napi::Object extra, const Instance& object, bool painted, Batch& batch) const;

  Scene scene_;
  NodeId origin_ = scene_.add().id();  ///< Every joint's node; their matrices say the rest.
  std::vector<Batch> batches_;
  std::size_t used_ = 0;
  std::vector<TextureMap> maps_;
};

}  // namespace diorama::node
