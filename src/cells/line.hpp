#pragma once

#include <algorithm>
#include <cmath>
#include <diorama/base/size.hpp>

namespace diorama {

/// Calls `visit(point, t)` along a line, ends included, with t from 0 to 1. Only the steps that can lie within `size`
/// are taken, so far ends cost nothing.
template <class Visit>
void walk_line(Size size, Point from, Point to, const Visit& visit) {
  const double dx = static_cast<double>(to.x) - from.x;
  const double dy = static_cast<double>(to.y) - from.y;
  const bool steep = std::abs(dy) > std::abs(dx);
  const int start = steep ? from.y : from.x;
  const int end = steep ? to.y : to.x;
  const int last = std::min(std::max(start, end), (steep ? size.height : size.width) - 1);
  for (int step = std::max(std::min(start, end), 0); step <= last; ++step) {
    const double t = start == end ? 0 : (static_cast<double>(step) - start) / (steep ? dy : dx);
    visit(Point{static_cast<int>(std::lround(from.x + t * dx)), static_cast<int>(std::lround(from.y + t * dy))},
          static_cast<float>(t));
  }
}

}  // namespace diorama
