#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Infers the role of a column from its name. Every index refers to `names`.

namespace diorama::formats {

struct NamedAxes {
  std::size_t x, y;
  std::optional<std::size_t> z;
  bool is_derived;  ///< A vector other than a position, such as a normal, a velocity or an error.
};

/// Finds the columns named as coordinates: `x`, `X (m)`, `pos_x`, `px`, `Points:0`, `Easting`, `lon` and the like.
/// Returns the best match, or two if they are equally good, or none.
std::vector<NamedAxes> find_named_axes(std::span<const std::string> names);

/// Finds the columns named red, green and blue.
std::optional<std::array<std::size_t, 3>> find_named_colors(std::span<const std::string> names);

enum class NameRole {
  other,
  x,
  y,
  z,
  id,
  time_stamp,
  sequence,  ///< Elapsed time, a step or a frame number: an axis of a plot, but no spatial coordinate.
};

NameRole classify_name(std::string_view name);

}  // namespace diorama::formats
