#include "geometry/faces.hpp"

#include <algorithm>
#include <diorama/geometry/edges.hpp>

#include "geometry/topology.hpp"

namespace diorama {

std::vector<FaceEdge> find_face_edges(const MeshData& mesh) {
  std::vector<FaceEdge> edges;
  for (std::size_t i = 0; mesh.primitive == Primitive::lines && i < mesh.corner_count(); i += 2)
    edges.push_back({{mesh.vertex_at(i), mesh.vertex_at(i + 1)}, {FaceEdge::none, FaceEdge::none}});
  if (mesh.primitive != Primitive::triangles) return edges;

  const float flat = std::cos(glm::radians(coplanar_degrees));
  const auto normal = [&](std::uint32_t triangle) {
    return unit(triangle_normal(mesh, mesh.positions.data(), triangle));
  };
  for_each_edge(welded_corners(mesh), mesh.positions.size(), [&](std::span<const std::uint32_t> uses) {
    const std::uint32_t first = uses[0] / 3, second = uses.size() > 1 ? uses[1] / 3 : FaceEdge::none;
    if (uses.size() == 2 && mesh.face_of(first) == mesh.face_of(second) &&
        std::abs(glm::dot(normal(first), normal(second))) > flat)
      return;
    edges.push_back({{mesh.vertex_at(uses[0]), mesh.vertex_at(next_corner(uses[0]))}, {first, second}});
  });
  return edges;
}

std::vector<Vec2> measure_faces(const MeshData& mesh) {
  // Each sum holds the two lengths times the area in UV space, and that area.
  std::vector<glm::dvec3> sums(mesh.faces.empty() ? 1 : std::ranges::max(mesh.faces) + 1, glm::dvec3{0});
  const bool measurable = mesh.primitive == Primitive::triangles && !mesh.uvs.empty();
  for (std::size_t i = 0; measurable && i < mesh.corner_count(); i += 3) {
    const auto step = [&](const auto& values, int to) {
      return values[mesh.vertex_at(i + to)] - values[mesh.vertex_at(i)];
    };
    const glm::dvec3 a = step(mesh.positions, 1), b = step(mesh.positions, 2);
    const glm::dvec2 s = step(mesh.uvs, 1), t = step(mesh.uvs, 2);
    const double area = std::abs(s.x * t.y - s.y * t.x);
    if (area > 0 && std::isfinite(area))
      sums[mesh.face_of(i / 3)] += glm::dvec3{glm::length(a * t.y - b * s.y), glm::length(b * s.x - a * t.x), area};
  }
  std::vector<Vec2> sizes;
  sizes.reserve(sums.size());
  for (const glm::dvec3& sum : sums) sizes.push_back(sum.z > 0 ? Vec2(sum / sum.z) : Vec2{0});
  return sizes;
}

}  // namespace diorama
