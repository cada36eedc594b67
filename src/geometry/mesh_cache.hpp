#pragma once

#include <diorama/geometry/mesh.hpp>

#include "geometry/clusters.hpp"
#include "geometry/faces.hpp"
#include "geometry/levels.hpp"

namespace diorama {

/// What rendering derives from a mesh. Each part is built on first use, once, and lives as long as the mesh.
/// The mesh must not be empty.
struct MeshCache {
  static const Clusters& clusters(const Mesh& mesh);

  /// Boundaries, and edges whose faces meet at more than `crease_degrees`.
  static const Clusters& creases(const Mesh& mesh, float crease_degrees);

  /// The other edges that can be silhouettes: their two ends, then the far corner of each of their two faces.
  static const Clusters& smooth_edges(const Mesh& mesh, float crease_degrees);

  static std::span<const FaceEdge> face_edges(const Mesh& mesh);
  /// One for each face: the mesh's own, or else as measured.
  static std::span<const Vec2> face_sizes(const Mesh& mesh);

  /// Null unless the mesh came from `with_levels`.
  static const DetailLevels* levels(const Mesh& mesh);
  static Mesh with_levels(Mesh mesh, DetailLevels levels);

  /// How many joints a skin for this mesh must have.
  static std::size_t joint_count(const Mesh& mesh);
};

}  // namespace diorama
