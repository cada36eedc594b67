#pragma once

#include <array>
#include <diorama/base/size.hpp>
#include <string_view>

namespace diorama {

/// How samples become glyphs, or which protocol sends them as pixels.
enum class Mode { automatic, fixed, shade, ascii, braille, half, quadrant, sextant, octant, kitty, sixel, iterm2 };

enum class ColorDepth { none, ansi16, ansi256, truecolor };

struct ModeInfo {
  Mode mode;
  std::string_view name;
  Size samples;         ///< In one cell.
  bool unicode;         ///< Its own glyphs are outside ASCII.
  bool blocks;          ///< Its glyphs split a cell into two colours.
  bool pixels = false;  ///< It has no glyphs, and its samples follow the size of a cell.
};

/// Every mode but `automatic`, in the order of the enum.
inline constexpr std::array<ModeInfo, 11> modes{{
    {Mode::fixed, "fixed", {1, 1}, false, false},
    {Mode::shade, "shade", {2, 4}, false, false},
    {Mode::ascii, "ascii", {2, 4}, false, false},
    {Mode::braille, "braille", {2, 4}, true, false},
    {Mode::half, "half", {1, 2}, true, true},
    {Mode::quadrant, "quadrant", {2, 2}, true, true},
    {Mode::sextant, "sextant", {2, 3}, true, true},
    {Mode::octant, "octant", {2, 4}, true, true},
    {Mode::kitty, "kitty", {10, 20}, false, false, true},
    {Mode::sixel, "sixel", {10, 20}, false, false, true},
    {Mode::iterm2, "iterm2", {10, 20}, false, false, true},
}};

/// `automatic` counts as `quadrant`, whose glyphs every font has.
constexpr const ModeInfo& info(Mode mode) {
  return modes.at(static_cast<std::size_t>(mode == Mode::automatic ? Mode::quadrant : mode) - 1);
}

/// What `automatic` stands for, given the finest blocks that can be shown. Blocks need many colours to show form;
/// with few, the glyphs of `ascii` show it.
constexpr Mode resolve(Mode mode, ColorDepth colors, Mode finest = Mode::quadrant) {
  if (mode != Mode::automatic) return mode;
  return colors >= ColorDepth::ansi256 ? finest : Mode::ascii;
}

/// The glyph of a braille or block mode that shows the samples set in `mask`, whose bits run row by row from the top
/// left. No samples give a space.
char32_t glyph_for(Mode mode, unsigned mask);

}  // namespace diorama
