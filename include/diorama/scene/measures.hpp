#pragma once

#include <deque>
#include <diorama/geometry/measures.hpp>
#include <diorama/scene/scene.hpp>

namespace diorama {

/// All that is visible as it stands: every instance, with morph weights and skins applied. It is good while the scene
/// keeps its meshes.
class PlacedMeshes {
 public:
  explicit PlacedMeshes(const Scene& scene);
  PlacedMeshes(const PlacedMeshes&) = delete;
  PlacedMeshes& operator=(const PlacedMeshes&) = delete;

  operator std::span<const PlacedMesh>() const { return meshes_; }

 private:
  std::deque<MeshData> posed_;
  std::vector<PlacedMesh> meshes_;
};

/// Measures the scene's placed meshes.
Measures measure(const Scene& scene);

/// Where the vertices of a fragment's triangle, line or point are in the world. None for an edge of a wireframe.
std::vector<Vec3> vertices_of(const Scene& scene, const Fragment& fragment);

}  // namespace diorama
