#pragma once

#include <bit>
#include <cstring>
#include <diorama/base/text.hpp>
#include <diorama/cells/frame.hpp>
#include <diorama/cells/mode.hpp>
#include <diorama/cells/palette.hpp>

namespace diorama {

/// A cell as a terminal holds it. A colour is 0 for the terminal's own, else a Color's bits or 256 + a palette entry.
struct Mark {
  char32_t glyph = U' ';
  std::uint32_t foreground = 0, background = 0;

  bool operator==(const Mark&) const = default;
};

/// Writes glyphs and escape sequences to memory that is known to have room, and remembers the current colours.
class Pen {
 public:
  /// The most that a cursor move and a cell take together.
  static constexpr std::size_t max_cell_bytes = 64;

  Pen(ColorDepth depth, char* out) : depth_(depth), out_(out) {}

  char* end() const { return out_; }

  Mark mark_of(const Cell& cell) const {
    if (cell.glyph == Cell::see_through) return {};
    return {cell.glyph, cell.glyph == U' ' ? 0 : code_of(cell.foreground), code_of(cell.background)};
  }

  /// The colour that a mark's code stands for. Not for the 16 colours, which are unknown.
  Color color_of(std::uint32_t code) const {
    return code == 0 || depth_ == ColorDepth::truecolor ? std::bit_cast<Color>(code)
                                                        : color_of_256(static_cast<int>(code % 256));
  }

  ColorDepth depth() const { return depth_; }
  std::uint32_t foreground() const { return foreground_; }
  std::uint32_t background() const { return background_; }

  /// Takes back what was written from `place` on, which must hold no change of colour.
  void rewind(char* place) { out_ = place; }

  void put(std::string_view bytes) { out_ = std::copy(bytes.begin(), bytes.end(), out_); }

  /// A control sequence with one count, which is left out if it is 1.
  void control(int count, char command) {
    put("\x1b[");
    if (count != 1) number(count);
    *out_++ = command;
  }

  /// `clusters` are those of the mark's frame.
  void draw(const Mark& mark, std::string_view clusters = {}) {
    set_colors(mark.glyph == U' ' ? foreground_ : mark.foreground, mark.background);
    if (mark.glyph < Cell::right_half) {
      out_ += write_utf8(out_, is_control(mark.glyph) ? U'?' : mark.glyph);
    } else {
      put(mark.glyph - Cell::first_cluster < clusters.size() ? &clusters[mark.glyph - Cell::first_cluster] : " ");
    }
  }

  /// Whether drawing the mark needs no change of colour.
  bool matches(const Mark& mark) const {
    return mark.background == background_ && (mark.glyph == U' ' || mark.foreground == foreground_);
  }

  void clear_background() { set_colors(foreground_, 0); }
  void reset() { set_colors(0, 0); }

 private:
  static bool is_control(char32_t glyph) { return glyph < 0x20 || (glyph >= 0x7f && glyph < 0xa0); }

  std::uint32_t code_of(Color color) const {
    if (color.a == 0 || depth_ == ColorDepth::none) return 0;
    if (depth_ == ColorDepth::truecolor) return std::bit_cast<std::uint32_t>(color);
    return 256 + (depth_ == ColorDepth::ansi256 ? nearest_of_256(color) : nearest_of_16(color));
  }

  void number(int value);
  /// `ground` is 30 for the foreground and 40 for the background. Ends with a semicolon.
  void color(int ground, std::uint32_t code);
  void change_colors(std::uint32_t foreground, std::uint32_t background);

  void set_colors(std::uint32_t foreground, std::uint32_t background) {
    if (foreground != foreground_ || background != background_) change_colors(foreground, background);
  }

  ColorDepth depth_;
  char* out_;
  std::uint32_t foreground_ = 0, background_ = 0;
};

/// The most bytes that writing these cells can take.
inline std::size_t room_for(Size size, bool has_clusters) {
  return static_cast<std::size_t>(size.width + 1) * (size.height + 1) *
         (Pen::max_cell_bytes + (has_clusters ? 4 * Glyph::max_code_points : 0));
}

inline bool is_wide(std::span<const Cell> cells, std::size_t x) {
  return cells[x].glyph > 0xff && x + 1 < cells.size() && cells[x + 1].glyph == Cell::right_half;
}

}  // namespace diorama
