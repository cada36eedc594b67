#pragma once

#include <diorama/formats/pictures.hpp>
#include <optional>

namespace diorama {

/// A glyph that is drawn as the parts of a grid.
struct GlyphShape {
  Size grid;
  unsigned mask;
  bool dots = false;         ///< Each part is a round dot, and does not fill its place.
  std::uint8_t alpha = 255;  ///< Less for the shades.

  bool has(int x, int y) const { return (mask >> (y * grid.width + x) & 1) != 0; }
};

/// The radius of a dot, as a share of the smaller side of its place.
inline constexpr float dot_radius = 0.36F;

/// A cell as a terminal would show it.
struct CellLook {
  Color ink, background;
  std::optional<GlyphShape> shape{};
  std::string text{};  ///< If it has a glyph and no shape.
};

CellLook look_of(const Frame& frame, Point cell, const Paper& paper);

}  // namespace diorama
