#pragma once

#include <diorama/geometry/mesh.hpp>

namespace diorama {

/// Faces that meet at less than this, where the dot product of their normals is over 0.999, count as one plane.
inline constexpr float coplanar_degrees = 2.5626F;

/// Edges as vertex indices. Vertices at one position count as one, and the triangles' winding does not matter.
struct Edges {
  /// Two for each boundary, crease, or edge of more than two faces; for a mesh of lines, its lines.
  Array<std::uint32_t> features{};
  /// Four for each gentler bend: its ends, then the far corner of each face.
  Array<std::uint32_t> smooth{};
};

/// A crease is an edge whose faces meet at more than `crease_degrees`. `mesh` is the data of a Mesh.
Edges extract_edges(const MeshData& mesh, float crease_degrees = coplanar_degrees);

/// The corners of each triangle in the mesh's own space; none for lines and points. `mesh` is the data of a Mesh.
std::vector<std::array<Vec3, 3>> extract_triangles(const MeshData& mesh);

}  // namespace diorama
