#include "formats/pictures/cell_look.hpp"

#include <diorama/base/text.hpp>
#include <diorama/cells/palette.hpp>

#include "cells/glyphs.hpp"

namespace diorama {
namespace {

std::optional<GlyphShape> shape_of(char32_t glyph) {
  if (glyph >= U'░' && glyph <= U'▓')
    return GlyphShape{{1, 1}, 1, false, static_cast<std::uint8_t>(64 * (glyph - U'░' + 1))};
  for (const Mode mode : {Mode::fixed, Mode::half, Mode::quadrant, Mode::sextant, Mode::octant, Mode::braille}) {
    if (const auto mask = mask_of(mode, glyph)) return GlyphShape{info(mode).samples, *mask, mode == Mode::braille};
  }
  return std::nullopt;
}

Color shown_color(Color color, ColorDepth depth) {
  // xterm's.
  constexpr std::array<Color, 16> sixteen{0x000000, 0xcd0000, 0x00cd00, 0xcdcd00, 0x0000ee, 0xcd00cd,
                                          0x00cdcd, 0xe5e5e5, 0x7f7f7f, 0xff0000, 0x00ff00, 0xffff00,
                                          0x5c5cff, 0xff00ff, 0x00ffff, 0xffffff};
  if (color.a == 0 || depth == ColorDepth::none) return {};
  if (depth == ColorDepth::ansi16) return sixteen[nearest_of_16(color)];
  return depth == ColorDepth::ansi256 ? color_of_256(nearest_of_256(color)) : Color{color.r, color.g, color.b};
}

/// On a background that is unknown, a grey that reads on both black and white.
Color plain_ink(Color background) {
  if (background.a == 0) return 0x80868e;
  return is_light(background) ? 0x202020 : 0xe0e0e0;
}

}  // namespace

CellLook look_of(const Frame& frame, Point cell, const Paper& paper) {
  const Cell held = frame.at(cell);
  CellLook look{shown_color(held.foreground, paper.colors), shown_color(held.background, paper.colors)};
  if (look.ink.a == 0) look.ink = plain_ink(look.background.a != 0 ? look.background : paper.background);
  if (held.glyph == U' ' || held.glyph == Cell::see_through || held.glyph == Cell::right_half) return look;
  look.shape = shape_of(held.glyph);
  if (look.shape) return look;
  frame.append_glyph(look.text, held.glyph);
  look.text = printable(look.text);
  return look;
}

}  // namespace diorama
