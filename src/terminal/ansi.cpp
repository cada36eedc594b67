#include <algorithm>
#include <diorama/terminal/cell_writer.hpp>

#include "terminal/pen.hpp"

namespace diorama {
namespace {

/// Goes back to the terminal's own colours only by a full reset, since lf's previews ignore SGR 39 and 49.
void draw_for_pagers(Pen& pen, const Mark& mark, std::string_view clusters) {
  const bool drops_foreground = mark.glyph != U' ' && mark.foreground == 0 && pen.foreground() != 0;
  if (drops_foreground || (mark.background == 0 && pen.background() != 0)) pen.reset();
  pen.draw(mark, clusters);
}

}  // namespace

std::string to_ansi(const Frame& frame, ColorDepth colors) {
  std::string text;
  Array<char> line(room_for({frame.size().width, 0}, !frame.clusters().empty()));
  for (int y = 0; y < frame.size().height; ++y) {
    Pen pen(colors, line.data());
    const std::span<const Cell> cells = frame.row(y);
    for (std::size_t x = 0; x < cells.size(); x += is_wide(cells, x) ? 2 : 1)
      draw_for_pagers(pen, pen.mark_of(cells[x]), frame.clusters());
    pen.reset();
    pen.put("\n");
    text.append(line.data(), pen.end());
  }
  return text;
}

std::string to_ansi(const Text& text, ColorDepth colors, Point corner) {
  std::string bytes(std::max(corner.y, 0), '\n');
  Array<char> line;
  for (int y = 0; y < text.size().height; ++y) {
    const std::span<const Letter> row = text.row(y);
    line.resize(room_for({static_cast<int>(row.size()), 0}, true));
    Pen pen(colors, line.data());
    for (const auto& [glyph, color, background] : row) {
      if (glyph.width() == 0) continue;
      const std::string* const cluster = glyph.cluster();
      pen.draw(pen.mark_of({cluster ? Cell::first_cluster : glyph.code_point(), color, background}),
               cluster ? std::string_view(*cluster) : "");
    }
    pen.reset();
    bytes.append(row.empty() ? 0 : std::max(corner.x, 0), ' ').append(line.data(), pen.end()).push_back('\n');
  }
  return bytes;
}

}  // namespace diorama
