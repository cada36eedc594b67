#pragma once

#include <diorama/geometry/measures.hpp>

namespace diorama {

/// Meshes that occur together under each of several transforms, such as the primitives of an instanced glTF mesh.
/// Their topology is analysed once, in local space.
struct InstanceGroup {
  struct Member {
    const MeshData* mesh;
    std::size_t copy_count;  ///< Coincident copies under each transform.
  };

  std::vector<Member> members;
  std::vector<const glm::dmat4*> transforms;  ///< Pointers into the argument of `partition_placements`.

  /// The members in local space, with at most three copies of each: further copies change no edge's classification.
  std::vector<PlacedMesh> get_local_meshes() const;
};

struct PlacementPartition {
  std::vector<PlacedMesh> joined;     ///< To be welded into one surface in world space. Includes all lines and points.
  std::vector<InstanceGroup> groups;  ///< Each instance of these is a separate surface.
};

/// Joins as many of `meshes` as fit in memory that is linear in the unique triangles, the least repeated first.
PlacementPartition partition_placements(std::span<const PlacedMesh> meshes);

/// 0 for lines and points.
std::size_t count_triangles(const MeshData& mesh);
std::size_t count_triangles(std::span<const PlacedMesh> meshes);

inline glm::dvec3 to_world(const glm::dmat4& world_from_local, const glm::dvec3& point) {
  return world_from_local * glm::dvec4(point, 1);
}

}  // namespace diorama
