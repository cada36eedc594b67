#pragma once

#include <diorama/geometry/mesh.hpp>
#include <span>
#include <utility>

namespace diorama {

/// For each corner of the mesh, one vertex that stands for all those at exactly its position.
Array<std::uint32_t> welded_corners(const MeshData& mesh);

/// The corners at each vertex.
class CornersByVertex {
 public:
  CornersByVertex(std::span<const std::uint32_t> corners, std::size_t vertex_count);

  std::span<const std::uint32_t> operator[](std::size_t vertex) const {
    return {corners_.data() + starts_[vertex], corners_.data() + starts_[vertex + 1]};
  }

 private:
  Array<std::uint32_t> starts_, corners_;
};

/// The next corner round a triangle.
inline std::uint32_t next_corner(std::uint32_t corner) { return corner % 3 == 2 ? corner - 2 : corner + 1; }

/// Links the sides of welded triangles that lie on one edge in a ring. A side is named by the corner at which it
/// starts.
struct EdgeRings {
  struct Link {
    std::uint32_t side : 31;    ///< The next higher, or else the lowest.
    std::uint32_t opposed : 1;  ///< It runs the other way.
  };
  /// Where the sides of a triangle with two corners at one vertex lead: it has no edges.
  static constexpr std::uint32_t no_edge = ~0U >> 1;

  Array<Link> links;
  std::vector<std::uint32_t> crowded;  ///< The lowest side of each ring of more than two.

  EdgeRings(std::span<const std::uint32_t> corners, std::size_t vertex_count);

  /// Makes all the sides of a ring lead to no edge.
  void unlink(std::uint32_t side) {
    while (side != no_edge) side = std::exchange(links[side], {no_edge, 0}).side;
  }
};

/// Calls `visit` once for each edge of welded triangles, with its sides.
template <class Visit>
void for_each_edge(std::span<const std::uint32_t> corners, std::size_t vertex_count, const Visit& visit) {
  const EdgeRings rings(corners, vertex_count);
  std::vector<std::uint32_t> sides;
  for (std::uint32_t last = 0; last < corners.size(); ++last) {
    if (rings.links[last].side > last) continue;
    sides.assign(1, rings.links[last].side);
    while (sides.back() != last) sides.push_back(rings.links[sides.back()].side);
    visit(std::span<const std::uint32_t>(sides));
  }
}

}  // namespace diorama
