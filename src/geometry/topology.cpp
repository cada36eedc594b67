#include "geometry/topology.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include "geometry/piles.hpp"
#include "geometry/weld.hpp"

namespace diorama {
namespace {

/// A triangle's side, as it waits in a pile.
struct FiledSide {
  std::uint32_t low, high;  ///< Its vertices.
  std::uint32_t corner : 31, rises : 1;

  /// With no branch, since which end is lower cannot be predicted.
  static FiledSide between(std::uint32_t from, std::uint32_t to, std::uint32_t corner) {
    const std::uint32_t low = std::min(from, to);
    return {low, from ^ to ^ low, corner, from < to};
  }

  std::uint64_t edge() const { return std::uint64_t{high} << 32 | low; }
};

/// The sides of all triangles, by their lower vertices, in piles that fit a cache.
Piles<FiledSide> sides_in_piles(std::span<const std::uint32_t> corners, std::size_t vertex_count) {
  const int shift = std::max(10, static_cast<int>(std::bit_width(vertex_count / 1024)));
  return {(vertex_count >> shift) + 1, corners.size() / 3, [=](std::uint32_t triangle, const auto& put) {
            const std::uint32_t i = 3 * triangle, a = corners[i], b = corners[i + 1], c = corners[i + 2];
            if (a == b || b == c || c == a) return;
            for (const FiledSide side :
                 {FiledSide::between(a, b, i), FiledSide::between(b, c, i + 1), FiledSide::between(c, a, i + 2)})
              put(side.low >> shift, side);
          }};
}

/// For each side, the place of the next on its edge.
Array<std::uint32_t> rings_in(std::span<const FiledSide> sides, std::vector<std::uint32_t>& crowded) {
  constexpr std::uint32_t vacant = ~0U;
  Array<std::uint32_t> next(sides.size()), latest(std::bit_ceil(4 * sides.size() + 2), vacant);
  const int spare_bits = std::countl_zero(latest.size()) + 1;
  for (std::uint32_t i = 0; i < sides.size(); ++i) {
    const std::uint64_t edge = sides[i].edge();
    // Whether an edge is new cannot be predicted, so a vacant slot counts as holding this very side.
    std::size_t slot = edge * 0x9e3779b97f4a7c15U >> spare_bits;
    while (sides[std::min(latest[slot], i)].edge() != edge) slot = (slot + 1) & (latest.size() - 1);
    const std::uint32_t before = std::min(std::exchange(latest[slot], i), i);
    next[i] = i;
    const std::uint32_t lowest = std::exchange(next[before], i);
    next[i] = lowest;
    if (lowest != before && next[lowest] == before) crowded.push_back(sides[lowest].corner);
  }
  return next;
}

}  // namespace

Array<std::uint32_t> welded_corners(const MeshData& mesh) {
  const Array<std::uint32_t> first = first_at_each(mesh.positions);
  Array<std::uint32_t> corners(mesh.corner_count());
  for (std::size_t i = 0; i < corners.size(); ++i) corners[i] = first[mesh.vertex_at(i)];
  return corners;
}

CornersByVertex::CornersByVertex(std::span<const std::uint32_t> corners, std::size_t vertex_count)
    : starts_(vertex_count + 2, 0), corners_(corners.size()) {
  for (const std::uint32_t vertex : corners) ++starts_[vertex + 2];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (std::uint32_t i = 0; i < corners.size(); ++i) corners_[starts_[corners[i] + 1]++] = i;
}

EdgeRings::EdgeRings(std::span<const std::uint32_t> corners, std::size_t vertex_count)
    : links(corners.size(), {no_edge, 0}) {
  Piles<FiledSide> piles = sides_in_piles(corners, vertex_count);
  std::vector<std::vector<std::uint32_t>> crowded_in(piles.size());
  parallel_for(piles.size(), [&](std::size_t pile) {
    const std::span<const FiledSide> sides = piles[pile];
    const Array<std::uint32_t> next = rings_in(sides, crowded_in[pile]);
    for (std::size_t i = 0; i < sides.size(); ++i)
      links[sides[i].corner] = {sides[next[i]].corner, sides[next[i]].rises != sides[i].rises};
  });
  for (const auto& some : crowded_in) crowded.insert(crowded.end(), some.begin(), some.end());
}

}  // namespace diorama
