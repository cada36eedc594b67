#include <diorama/geometry/edges.hpp>

#include "geometry/topology.hpp"

namespace diorama {

Edges extract_edges(const MeshData& mesh, float crease_degrees) {
  Edges edges;
  if (mesh.primitive == Primitive::lines) {
    for (std::size_t i = 0; i < mesh.corner_count(); ++i) edges.features.push_back(mesh.vertex_at(i));
  }
  if (mesh.primitive != Primitive::triangles) return edges;

  constexpr double flat_cosine = 1 - 1e-10;
  const double crease_cosine = std::cos(glm::radians(static_cast<double>(crease_degrees)));
  const auto far_vertex = [&](std::uint32_t corner) { return mesh.vertex_at(next_corner(next_corner(corner))); };
  for_each_edge(welded_corners(mesh), mesh.positions.size(), [&](std::span<const std::uint32_t> uses) {
    const std::uint32_t start = mesh.vertex_at(uses[0]);
    const std::uint32_t end = mesh.vertex_at(next_corner(uses[0]));
    if (uses.size() == 2) {
      const auto from_start = [&](std::uint32_t to) {
        return glm::dvec3(mesh.positions[to]) - glm::dvec3(mesh.positions[start]);
      };
      const glm::dvec3 left = glm::cross(from_start(end), from_start(far_vertex(uses[0])));
      const glm::dvec3 right = glm::cross(from_start(far_vertex(uses[1])), from_start(end));
      const double lengths = std::sqrt(glm::dot(left, left) * glm::dot(right, right));
      const double agreement = glm::dot(left, right);
      if (agreement >= crease_cosine * lengths) {
        if (agreement >= flat_cosine * lengths && mesh.skin.empty() && mesh.morph_targets.empty()) return;
        edges.smooth.insert(edges.smooth.end(), {start, end, far_vertex(uses[0]), far_vertex(uses[1])});
        return;
      }
    }
    edges.features.insert(edges.features.end(), {start, end});
  });
  return edges;
}

std::vector<std::array<Vec3, 3>> extract_triangles(const MeshData& mesh) {
  if (mesh.primitive != Primitive::triangles) return {};
  std::vector<std::array<Vec3, 3>> triangles(mesh.primitive_count());
  for (std::size_t i = 0; i < mesh.corner_count(); ++i) triangles[i / 3][i % 3] = mesh.positions[mesh.vertex_at(i)];
  return triangles;
}

}  // namespace diorama
