#pragma once

#include <atomic>
#include <diorama/scene/scene.hpp>
#include <map>
#include <thread>

namespace diorama::app {

/// Gives detail levels to the undeformed meshes of a scene that is large enough to gain by them.
void add_detail_levels(Scene& scene);

/// Does the same in the background. Destroying it abandons the work at once.
class DetailBuilder {
 public:
  /// Takes what it needs, so the scene is free to change or go.
  explicit DetailBuilder(const Scene& scene);

  /// Once all the levels are built, gives them to the nodes that still have those meshes. True while work remains.
  bool poll(Scene& scene);

 private:
  std::map<const MeshData*, Mesh> meshes_;  ///< The worker's until it is done.
  std::atomic<bool> done_ = false;
  std::jthread worker_;
};

}  // namespace diorama::app
