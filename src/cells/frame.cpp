#include <algorithm>
#include <diorama/base/text.hpp>
#include <diorama/cells/frame.hpp>

#include "cells/glyphs.hpp"
#include "cells/line.hpp"

namespace diorama {
namespace {

/// The background that the frame was rendered on; clear if that is the terminal's own, or if no cell is empty.
Color find_frame_background(std::span<const Cell> cells) {
  if (std::ranges::any_of(cells, [](const Cell& cell) { return cell.background.a == 0; })) return {};
  const auto empty = std::ranges::find_if(
      cells, [](const Cell& cell) { return cell.glyph == U' ' && cell.foreground.a == 0 && cell.brightness == 0; });
  return empty == cells.end() ? Color{} : empty->background;
}

/// Whether the cell's background colour is part of a shape, as opposed to the frame's background or that of a text.
bool is_filled_by_background(const Cell& cell, Color frame_background) {
  if (cell.background.a == 0 || cell.background == frame_background) return false;
  if (cell.glyph == U' ') return cell.foreground.a == 0 || cell.foreground == cell.background;
  return mask_of(Mode::octant, cell.glyph) || mask_of(Mode::sextant, cell.glyph);
}

}  // namespace

void Frame::reset(Size size, const Cell& fill) {
  size_ = {std::clamp(size.width, 0, max_side), std::clamp(size.height, 0, max_side)};
  cells_.assign(static_cast<std::size_t>(size_.width) * size_.height, fill);
  forget_clusters();
}

void Frame::add_rows(int count) {
  size_.height += std::clamp(count, 0, max_side - size_.height);
  cells_.resize(static_cast<std::size_t>(size_.width) * size_.height);
}

void Frame::set(Point point, const Cell& cell) {
  if (!contains(size_, point)) return;
  const std::span<Cell> cells = row(point.y);
  if (point.x > 0 && cells[point.x].glyph == Cell::right_half) cells[point.x - 1].glyph = U' ';
  if (point.x + 1 < size_.width && cells[point.x + 1].glyph == Cell::right_half) cells[point.x + 1].glyph = U' ';
  cells[point.x] = cell;
}

void Frame::put(Point point, const Glyph& glyph, Cell style) {
  if (glyph.width() == 0 || !contains(size_, point) || point.x + glyph.width() > size_.width) return;
  style.glyph = glyph.code_point();
  if (const std::string* cluster = glyph.cluster()) {
    style.glyph = Cell::first_cluster + static_cast<char32_t>(clusters_.size());
    clusters_.append(*cluster).push_back('\0');
  }
  set(point, style);
  style.glyph = Cell::right_half;
  if (glyph.width() == 2) set({point.x + 1, point.y}, style);
}

void Frame::put_text(Point corner, const Text& text) {
  for (int y = 0; y < text.size().height; ++y) {
    Point point{corner.x, corner.y + y};
    for (const Letter& letter : text.row(y)) {
      put(point, letter.glyph, {.foreground = letter.color, .background = letter.background, .brightness = 1});
      ++point.x;
    }
  }
}

void Frame::lay_over(const Frame& top) {
  if (top.size_ != size_) return;
  for (std::size_t i = 0; i < cells_.size(); ++i) {
    if (top.cells_[i].glyph != Cell::see_through) cells_[i] = top.cells_[i];
  }
  clusters_ = top.clusters_;
}

void Frame::append_glyph(std::string& text, char32_t glyph) const {
  if (glyph < Cell::right_half) {
    append_utf8(text, glyph);
  } else if (glyph >= Cell::first_cluster && glyph - Cell::first_cluster < clusters_.size()) {
    text += &clusters_[glyph - Cell::first_cluster];
  } else if (glyph != Cell::right_half) {
    text += ' ';
  }
}

void Frame::draw_line(Point from, Point to, const Cell& cell) {
  walk_line(size_, from, to, [&](Point point, float /*t*/) { set(point, cell); });
}

int Frame::draw_text(Point start, std::string_view text, Cell style) {
  while (!text.empty() && start.x < size_.width) {
    const char32_t glyph = take_code_point(text);
    style.glyph = column_width(glyph) == 1 ? glyph : U'?';
    set(start, style);
    ++start.x;
  }
  return start.x;
}

std::string Frame::to_string() const {
  std::string text;
  text.reserve(cells_.size() * 2);
  const Color background = find_frame_background(cells_);
  for (int y = 0; y < size_.height; ++y) {
    if (y > 0) text += '\n';
    for (const Cell& cell : row(y)) append_glyph(text, is_filled_by_background(cell, background) ? U'█' : cell.glyph);
  }
  return text;
}

}  // namespace diorama
