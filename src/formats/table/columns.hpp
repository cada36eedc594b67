#pragma once

#include "formats/table/table.hpp"

// Selects the columns of a table that hold coordinates and colors.

namespace diorama::formats {

/// The minimum column count at which a table without a header or headings may be a matrix of heights.
inline constexpr std::size_t min_bare_matrix_width = 13;

/// A plot labels its axes, so it may use a sequence such as elapsed time as one. A point cloud may not.
enum class TableUse { point_cloud, plot };

/// Selects x, y and z: by name, else the first three that are neither ids nor time stamps. Throws if two selections are
/// plausible, with a message that shows both.
Columns select_coordinates(const Table& table, TableUse use);

/// Selects red, green and blue by name, or by value among the unnamed columns after `coordinates`. May return none.
Columns select_colors(const Table& table, const Columns& coordinates);

/// Finds each of `selectors`: a name, a number from 1, or a word of a name, in that order of precedence.
Columns resolve_columns(const Table& table, std::span<const std::string> selectors);

/// Describes a selection for an error message: its first row and the option that selects it.
std::string describe_selection(const Columns& columns);

}  // namespace diorama::formats
