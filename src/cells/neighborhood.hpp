#pragma once

#include <array>
#include <diorama/cells/frame.hpp>
#include <diorama/cells/samples.hpp>

#include "base/parallel.hpp"
#include "cells/fit.hpp"

namespace diorama {

/// Calls `visit(point, cell)`, on any threads, for each cell that is not `empty`.
template <class Visit>
void for_each_drawn_cell(Frame& frame, const Cell& empty, const Visit& visit) {
  constexpr int cells_each = 4000;
  parallel_ranges(frame.size().height, 1 + cells_each / (frame.size().width + 1),
                  [&](std::size_t begin, std::size_t end) {
                    for (int y = static_cast<int>(begin); y < static_cast<int>(end); ++y) {
                      for (Point point{0, y}; Cell& cell : frame.row(y)) {
                        if (cell.foreground != empty.foreground || cell.background != empty.background)
                          visit(point, cell);
                        ++point.x;
                      }
                    }
                  });
}

/// The samples of a cell, inside a ring of their neighbours. Past the picture's border the last sample repeats.
struct Neighborhood {
  static constexpr int stride = 4;

  std::array<std::uint8_t, 6 * stride> coverage{}, brightness{};

  Neighborhood(const Samples& samples, Size per_cell, Point cell) {
    for (int y = -1; y <= per_cell.height; ++y) {
      const std::size_t row = std::clamp(cell.y * per_cell.height + y, 0, samples.size().height - 1);
      for (int x = -1; x <= per_cell.width; ++x) {
        const std::size_t i =
            row * samples.stride() + std::clamp(cell.x * per_cell.width + x, 0, samples.size().width - 1);
        coverage[place_of(x, y)] = samples.colors()[i].a;
        brightness[place_of(x, y)] = samples.brightness()[i];
      }
    }
  }

  /// Of a sample, counted from the cell's top left.
  static int place_of(int x, int y) { return (y + 1) * stride + x + 1; }

  bool is_on_outline(int place) const {
    return coverage[place] >= min_coverage && least_beside(coverage, place) < min_coverage;
  }

  /// The least of the values above, below and beside a place.
  template <class Values>
  static typename Values::value_type least_beside(const Values& values, int place) {
    return std::min({values[place - 1], values[place + 1], values[place - stride], values[place + stride]});
  }
};

}  // namespace diorama
