#pragma once

#include <optional>
#include <span>

#include "formats/table/column.hpp"

// Infers the role of a column from its sampled values.

namespace diorama::formats {

using ColumnSpan = std::span<const Column* const>;

/// Whether the values are distinct, non-negative integers.
bool has_unique_integers(const Column& column);

/// Whether they also mostly increase by 1. Point numbers may jump between blocks.
bool is_counter(const Column& column);

/// Whether `column` holds seconds or fractions of seconds since an epoch, which dwarf the values of `next`.
bool is_epoch_time(const Column& column, const Column& next);

struct CoordinateInference {
  std::size_t index = 0;                     ///< Of x; y and z follow it.
  std::optional<std::size_t> alternative{};  ///< Another index that is as plausible.
};

/// Finds the coordinates among three or more numeric `columns`, after any point ids and time stamps.
CoordinateInference infer_coordinates(ColumnSpan columns);

/// Finds red, green and blue among the `attributes` that follow the coordinates. Returns none or three.
Columns infer_colors(ColumnSpan attributes);

/// Whether the rows are nine coordinates of triangles that share vertices.
bool has_shared_vertices(ColumnSpan columns);

}  // namespace diorama::formats
