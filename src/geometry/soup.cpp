#include "geometry/soup.hpp"

#include <algorithm>
#include <numeric>

#include "base/parallel.hpp"
#include "geometry/flood.hpp"
#include "geometry/instancing.hpp"
#include "geometry/locality.hpp"
#include "geometry/weld.hpp"

namespace diorama {
namespace {

constexpr std::size_t soup_grain = 1 << 15;

/// Adding zero turns -0 into 0.
glm::dvec3 in_world(const PlacedMesh& placed, const Vec3& position) {
  return glm::dvec3(placed.world_from_mesh * glm::dvec4(position, 1)) + 0.0;
}

/// The area of some triangles, and the signed volume between them and the first position.
glm::dvec2 area_and_cones(std::span<const std::uint32_t> corners, std::span<const glm::dvec3> positions) {
  glm::dvec2 sum{0};
  for (std::size_t i = 0; i < corners.size(); i += 3) {
    const glm::dvec3& a = positions[corners[i]];
    const glm::dvec3 normal = glm::cross(positions[corners[i + 1]] - a, positions[corners[i + 2]] - a);
    sum += glm::dvec2{glm::length(normal), glm::dot(a - positions[0], normal)};
  }
  return sum / glm::dvec2{2, 6};
}

}  // namespace

Soup::Soup(std::span<const PlacedMesh> meshes) {
  corners.reserve(3 * count_triangles(meshes));
  for (const PlacedMesh& placed : meshes) add(placed);
  if (meshes.size() != 1 || glm::determinant(meshes[0].world_from_mesh) == 0) weld(positions);
  survey_edges();
  const auto moved = [&](const PlacedMesh& placed) { return placed.world_from_mesh != meshes[0].world_from_mesh; };
  if (!open_edges.empty() && std::ranges::any_of(meshes, moved)) {
    weld_rims();
    survey_edges();
  }
}

AreaAndVolume Soup::area_and_volume() {
  std::vector<glm::dvec2> sums(corners.size() / (3 * soup_grain) + 1, glm::dvec2{0});
  parallel_ranges(corners.size(), 3 * soup_grain, [&](std::size_t begin, std::size_t end) {
    sums[begin / (3 * soup_grain)] = area_and_cones(std::span(corners).subspan(begin, end - begin), positions);
  });
  const glm::dvec2 sum = std::accumulate(sums.begin(), sums.end(), glm::dvec2{0});
  if (!open_edges.empty() || !non_manifold_edges.empty()) return {sum.x, std::nullopt};
  if (sum.x == 0) return {0, ClosedSurface{}};
  if (!is_one_clean_shell_) return {sum.x, shells.compute_union(positions, corners)};
  const glm::dvec3 anchor = get_anchor_point({positions[corners[0]], positions[corners[1]], positions[corners[2]]});
  return {sum.x, ClosedSurface{anchor, bounds, sum.y}};
}

void Soup::add(const PlacedMesh& placed) {
  if (placed.mesh->primitive != Primitive::triangles) {
    for (const Vec3& position : placed.mesh->positions) bounds.add(in_world(placed, position));
    return;
  }
  const std::optional<MeshData> together = with_neighbours_together(*placed.mesh);
  const MeshData& mesh = together ? *together : *placed.mesh;
  const Numbering vertices(mesh.positions);
  const auto first_vertex = static_cast<std::uint32_t>(positions.size());
  positions.resize(first_vertex + vertices.firsts.size());
  for (std::size_t i = 0; i < vertices.firsts.size(); ++i)
    bounds.add(positions[first_vertex + i] = in_world(placed, mesh.positions[vertices.firsts[i]]));

  const std::size_t first = corners.size();
  const bool mirrored = glm::determinant(placed.world_from_mesh) < 0;
  corners.resize(first + mesh.corner_count());
  parallel_ranges(mesh.corner_count(), 3 * soup_grain, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) corners[first + i] = first_vertex + vertices.numbers[mesh.vertex_at(i)];
    for (std::size_t i = first + begin; mirrored && i < first + end; i += 3) std::swap(corners[i + 1], corners[i + 2]);
  });
}

/// Makes one vertex of all those with equal keys.
void Soup::weld(std::span<const glm::dvec3> keys) {
  const Array<std::uint32_t> first = first_at_each(keys);
  parallel_ranges(corners.size(), 4 * soup_grain, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) corners[i] = first[corners[i]];
  });
}

/// Meshes that meet through different transforms agree only to a float's precision. Welds their rims on such a grid.
void Soup::weld_rims() {
  const double step = std::exp2(std::ceil(std::log2(glm::length(bounds.size()))) - 18);
  Array<glm::dvec3> keys = positions;
  for (const std::uint32_t corner : open_edges) {
    for (const std::uint32_t vertex : {corners[corner], corners[next_corner(corner)]}) {
      keys[vertex] = glm::round(keys[vertex] / step) * step;
    }
  }
  weld(keys);
}

void Soup::survey_edges() {
  EdgeRings rings(corners, positions.size());
  open_edges.clear();
  for (std::uint32_t side = 0; side < corners.size(); ++side) {
    if (rings.links[side].side == side) open_edges.push_back(side);
  }
  non_manifold_edges = std::move(rings.crowded);
  // Shells end at such edges.
  for (const std::uint32_t side : open_edges) rings.unlink(side);
  for (const std::uint32_t side : non_manifold_edges) rings.unlink(side);
  shells = Shells(corners.size() / 3);
  is_one_clean_shell_ = flood_shells(rings, shells);
}

}  // namespace diorama
