#include "geometry/surfaces/cube_cases.hpp"

#include <algorithm>
#include <bit>

namespace diorama::surfaces {
namespace {

using Stroke = std::pair<CubeEdge, CubeEdge>;

CubeEdge edge_between(unsigned a, unsigned b) {
  return {static_cast<std::uint8_t>(a & b), static_cast<std::uint8_t>(std::countr_zero(a ^ b))};
}

/// Where the surface crosses the faces. Each run of inside corners on a face is cut off by itself.
std::vector<Stroke> strokes_of(unsigned inside) {
  std::vector<Stroke> strokes;
  for (unsigned face = 0; face < 6; ++face) {
    const unsigned axis = face / 2, base = (face % 2) << axis, right = 1 << (axis + 1) % 3, up = 1 << (axis + 2) % 3;
    std::array ring{base, base | right, base | right | up, base | up};
    if (base == 0) std::ranges::reverse(ring);  // Counter-clockwise from outside.
    const auto is_inside = [&](unsigned i) { return (inside >> ring[i % 4] & 1) != 0; };
    for (unsigned before = 0; before < 4; ++before) {
      if (is_inside(before) || !is_inside(before + 1)) continue;
      unsigned last = before + 1;
      while (is_inside(last + 1)) ++last;
      strokes.emplace_back(edge_between(ring[before], ring[(before + 1) % 4]),
                           edge_between(ring[last % 4], ring[(last + 1) % 4]));
    }
  }
  return strokes;
}

bool share_face(CubeEdge a, CubeEdge b) { return (~(a.corner ^ b.corner) & ~(1 << a.axis | 1 << b.axis) & 7) != 0; }

/// No spoke of the fan may lie in a face, where the next cube could have the same one.
void add_fan(std::vector<CubeEdge> loop, std::vector<CubeEdge>& corners) {
  const auto lies_in_face = [&](CubeEdge end) { return share_face(loop[0], end); };
  for (std::size_t turn = 0; turn < loop.size() && std::any_of(loop.begin() + 2, loop.end() - 1, lies_in_face); ++turn)
    std::ranges::rotate(loop, loop.begin() + 1);
  for (std::size_t i = 2; i < loop.size(); ++i) corners.insert(corners.end(), {loop[0], loop[i - 1], loop[i]});
}

std::vector<CubeEdge> triangles_of(unsigned inside) {
  std::vector<CubeEdge> corners;
  for (std::vector<Stroke> strokes = strokes_of(inside); !strokes.empty();) {
    std::vector<CubeEdge> loop;
    for (auto next = strokes.begin(); next != strokes.end();) {
      loop.push_back(next->second);
      strokes.erase(next);
      next = std::ranges::find(strokes, loop.back(), &Stroke::first);
    }
    add_fan(std::move(loop), corners);
  }
  return corners;
}

}  // namespace

const std::array<std::vector<CubeEdge>, 256>& cube_cases() {
  static const auto cases = [] {
    std::array<std::vector<CubeEdge>, 256> all;
    for (unsigned inside = 0; inside < all.size(); ++inside) all[inside] = triangles_of(inside);
    return all;
  }();
  return cases;
}

}  // namespace diorama::surfaces
