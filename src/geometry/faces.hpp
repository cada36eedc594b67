#pragma once

#include <diorama/geometry/mesh.hpp>
#include <span>

namespace diorama {

struct FaceEdge {
  static constexpr std::uint32_t none = ~0U;

  std::array<std::uint32_t, 2> ends;
  std::array<std::uint32_t, 2> triangles;  ///< A boundary has only the first, and a line has neither.
};

/// The edges at which a mesh ends, bends or passes from one face to another; for a mesh of lines, its lines.
std::vector<FaceEdge> find_face_edges(const MeshData& mesh);

/// For each face, its mean length along a whole unit of u and of v. Zero where UVs are missing or do not vary.
std::vector<Vec2> measure_faces(const MeshData& mesh);

/// By the triangle's winding, and twice as long as its area.
inline Vec3 triangle_normal(const MeshData& mesh, const Vec3* positions, std::size_t triangle) {
  const Vec3 first = positions[mesh.vertex_at(3 * triangle)];
  return glm::cross(positions[mesh.vertex_at(3 * triangle + 1)] - first,
                    positions[mesh.vertex_at(3 * triangle + 2)] - first);
}

}  // namespace diorama
