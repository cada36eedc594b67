#pragma once

#include <diorama/geometry/figure.hpp>

// What the rows of a table make. `points` has one for each row, with NaN where a value is missing.

namespace diorama::app {

/// Triangles, if the rows, in any order, fill most of a grid of x and y, each place once.
std::optional<Array<std::uint32_t>> grid_triangles(std::span<const glm::dvec3> points);

/// Whether each row lies near the one before.
bool is_path(std::span<const glm::dvec3> points);

/// Lines from each row to the next, with a gap at a missing value.
Array<std::uint32_t> path_lines(std::span<const glm::dvec3> points);

/// The rows that lack nothing.
Array<std::uint32_t> whole_rows(std::span<const glm::dvec3> points);

}  // namespace diorama::app
