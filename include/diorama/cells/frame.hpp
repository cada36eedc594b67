#pragma once

#include <diorama/base/color.hpp>
#include <diorama/base/size.hpp>
#include <diorama/base/text_block.hpp>
#include <span>
#include <string>
#include <vector>

namespace diorama {

struct Cell {
  // Glyphs past Unicode. `Frame::append_glyph` gives the bytes of any.
  static constexpr char32_t right_half = 0x110000;     ///< The wide glyph on the left covers this cell too.
  static constexpr char32_t see_through = 0x110001;    ///< In a frame that is laid over another.
  static constexpr char32_t first_cluster = 0x110002;  ///< From here on, graphemes whose bytes the frame holds.

  char32_t glyph = U' ';
  Color foreground{};    ///< Clear: the terminal's own.
  Color background{};    ///< Clear: the terminal's own.
  float brightness = 0;  ///< The mean light on the covered samples, from 0 to 1. The colours already include it.

  bool operator==(const Cell&) const = default;
};

/// A grid of cells. Writes outside it are ignored, and reads there give an empty cell.
class Frame {
 public:
  static constexpr int max_side = 2048;

  /// Each side is clamped to 0 to `max_side`.
  explicit Frame(Size size = {}) { reset(size); }

  /// Empties every cell, at a new size.
  void reset(Size size, const Cell& fill = {});
  void clear() { reset(size_); }
  /// Adds empty rows at the bottom.
  void add_rows(int count);

  Size size() const { return size_; }
  std::span<Cell> row(int y) { return row_of(std::span(cells_), y); }
  std::span<const Cell> row(int y) const { return row_of(std::span(cells_), y); }

  Cell at(Point point) const { return contains(size_, point) ? row(point.y)[point.x] : Cell{}; }
  /// A wide glyph that loses one half loses the other too.
  void set(Point point, const Cell& cell);
  /// Writes any glyph, in the colours of `style`. A wide one that does not fit is left out.
  void put(Point point, const Glyph& glyph, Cell style = {});
  /// Writes a text in its own colours, with its top left at `corner`.
  void put_text(Point corner, const Text& text);
  /// Takes the cells of a frame of the same size that are not `see_through`. This one must hold no clusters.
  void lay_over(const Frame& top);
  void draw_line(Point from, Point to, const Cell& cell);

  /// Writes UTF-8 text rightwards in the colours of `style`, one character a cell, and returns the column after it.
  /// Controls, and characters that are not one column wide, show as `?`.
  int draw_text(Point start, std::string_view text, Cell style = {});

  /// Adds the UTF-8 of a glyph of this frame to `text`; nothing for a right half.
  void append_glyph(std::string& text, char32_t glyph) const;
  /// The bytes of all clusters, each ended by a NUL, at the offset by which its glyph is past `first_cluster`.
  const std::string& clusters() const { return clusters_; }
  /// For when every cell has been, or will be, written anew through `row`.
  void forget_clusters() { clusters_.clear(); }

  /// The glyphs, with a line feed between rows. A cell that a shape fills by its background colour is a full block.
  std::string to_string() const;

  bool operator==(const Frame&) const = default;

 private:
  template <class Span>
  Span row_of(Span cells, int y) const {
    return contains(size_, {0, y}) ? cells.subspan(static_cast<std::size_t>(y) * size_.width, size_.width) : Span{};
  }

  Size size_;
  std::vector<Cell> cells_;
  std::string clusters_;
};

}  // namespace diorama
