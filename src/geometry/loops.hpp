#pragma once

#include <cstdint>
#include <diorama/base/math.hpp>
#include <vector>

namespace diorama {

/// Where a triangle crosses a plane, directed by its winding.
struct PlaneSegment {
  Vec2 from, to;
  std::uint32_t shell;
};

/// A closed path that passes no point twice.
struct PlaneLoop {
  std::vector<Vec2> points{};
  bool consistent = true;  ///< All its segments run the way that it does.
  std::uint32_t shell = 0;
};

/// Joins segments whose ends are exactly equal, whichever way each runs. A loose end is joined to the nearest other.
std::vector<PlaneLoop> join_loops(std::vector<PlaneSegment> segments);

}  // namespace diorama
