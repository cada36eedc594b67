#include "geometry/locality.hpp"

#include <numeric>

#include "geometry/piles.hpp"
#include "geometry/weld.hpp"

namespace diorama {
namespace {

/// The box round a sample of the triangles, if there are many and each lies far from the next.
std::optional<Box> box_if_scattered(const MeshData& mesh) {
  constexpr std::size_t probes = 1024, cached_triangles = 100'000;
  if (mesh.primitive_count() <= cached_triangles) return std::nullopt;
  Box box;
  double jumps = 0;
  for (std::size_t i = 0; i < probes; ++i) {
    const std::size_t corner = 3 * (mesh.primitive_count() / probes * i);
    const Vec3 point = mesh.positions[mesh.vertex_at(corner)];
    box.add(point);
    jumps += glm::distance(point, mesh.positions[mesh.vertex_at(corner + 3)]);
  }
  return jumps / probes > glm::length(box.size()) / 16 ? std::optional(box) : std::nullopt;
}

/// The corners of the triangles, by the cell of a grid in which each triangle starts.
Piles<Vec3> corners_by_cell(const MeshData& mesh, const Box& box) {
  constexpr int side = 16;
  const Vec3 size = box.size();
  const float scale = side / std::max({size.x, size.y, size.z});
  const auto step = [&](float offset) {
    return static_cast<int>(std::min(std::max(0.0F, offset * scale), side - 1.0F));
  };
  return {side * side * side, mesh.primitive_count(), [&](std::uint32_t triangle, const auto& put) {
            const Vec3 offset = mesh.positions[mesh.vertex_at(3 * triangle)] - box.min;
            const int cell = (step(offset.z) * side + step(offset.y)) * side + step(offset.x);
            for (std::uint32_t i = 0; i < 3; ++i) put(cell, mesh.positions[mesh.vertex_at(3 * triangle + i)]);
          }};
}

}  // namespace

std::optional<MeshData> with_neighbours_together(const MeshData& mesh) {
  const std::optional<Box> box = box_if_scattered(mesh);
  if (!box) return std::nullopt;
  Piles<Vec3> cells = corners_by_cell(mesh, *box);

  MeshData together{.indices = Array<std::uint32_t>(mesh.corner_count())};
  std::vector<std::uint32_t> starts(cells.size() + 1);
  parallel_for(cells.size(), [&](std::size_t cell) {
    const std::span<Vec3> corners = cells[cell];
    const Numbering numbering(corners);
    std::ranges::copy(numbering.numbers, together.indices.data() + cells.start_of(cell));
    std::ranges::transform(numbering.firsts, corners.begin(), [&](std::uint32_t first) { return corners[first]; });
    starts[cell + 1] = static_cast<std::uint32_t>(numbering.firsts.size());
  });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  together.positions.resize(starts.back());
  parallel_for(cells.size(), [&](std::size_t cell) {
    std::ranges::copy(cells[cell].first(starts[cell + 1] - starts[cell]), together.positions.data() + starts[cell]);
    for (std::uint32_t& index : std::span(together.indices).subspan(cells.start_of(cell), cells[cell].size()))
      index += starts[cell];
  });
  return together;
}

}  // namespace diorama
