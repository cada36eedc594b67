#include "support/screen.hpp"

#include <vterm.h>

#include <diorama/base/text.hpp>
#include <utility>

namespace diorama::test {
namespace {

VTermScreenCell cell_of(VTerm* terminal, Point point) {
  VTermScreenCell cell{};
  vterm_screen_get_cell(vterm_obtain_screen(terminal), {point.y, point.x}, &cell);
  return cell;
}

std::string text_of(std::span<const VTermScreenCell> cells) {
  std::string text;
  for (std::size_t x = 0; x < cells.size(); x += std::max<int>(cells[x].width, 1)) {
    if (cells[x].chars[0] == 0) text += ' ';
    for (int i = 0; i < VTERM_MAX_CHARS_PER_CELL && cells[x].chars[i] != 0; ++i) append_utf8(text, cells[x].chars[i]);
  }
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

}  // namespace

Screen::Screen(Size size) : terminal_(vterm_new(size.height, size.width)) {
  static const VTermScreenCallbacks callbacks = [] {
    VTermScreenCallbacks set{};
    set.settermprop = [](VTermProp property, VTermValue* value, void* self) {
      Modes& modes = static_cast<Screen*>(self)->modes_;
      if (property == VTERM_PROP_CURSORVISIBLE) modes.cursor_visible = value->boolean != 0;
      if (property == VTERM_PROP_ALTSCREEN) modes.alternate = value->boolean != 0;
      if (property == VTERM_PROP_MOUSE) modes.mouse = value->number != 0;
      return 1;
    };
    set.sb_pushline = [](int count, const VTermScreenCell* cells, void* self) {
      static_cast<Screen*>(self)->scrollback_.push_back(text_of({cells, static_cast<std::size_t>(count)}));
      return 1;
    };
    return set;
  }();
  vterm_set_utf8(terminal_, 1);
  vterm_output_set_callback(
      terminal_,
      [](const char* bytes, std::size_t count, void* self) {
        static_cast<Screen*>(self)->replies_.append(bytes, count);
      },
      this);
  VTermScreen* const screen = vterm_obtain_screen(terminal_);
  vterm_screen_set_callbacks(screen, &callbacks, this);
  vterm_screen_enable_altscreen(screen, 1);
  vterm_screen_reset(screen, 1);
}

Screen::~Screen() { vterm_free(terminal_); }

std::string Screen::feed(std::string_view bytes) {
  // libvterm can lose a character whose bytes are split between writes.
  unfinished_ += bytes;
  const std::size_t whole = unfinished_.rend() - std::find_if(unfinished_.rbegin(), unfinished_.rend(),
                                                              [](char byte) { return (byte & 0x80) == 0; });
  vterm_input_write(terminal_, unfinished_.data(), whole);
  unfinished_.erase(0, whole);
  return std::exchange(replies_, {});
}

void Screen::feed_lines(std::string_view text) {
  std::string bytes;
  for (const char byte : text) bytes.append(byte == '\n' ? 1 : 0, '\r').push_back(byte);
  feed(bytes);
}

void Screen::resize(Size size) { vterm_set_size(terminal_, size.height, size.width); }

Size Screen::size() const {
  Size size;
  vterm_get_size(terminal_, &size.height, &size.width);
  return size;
}

Point Screen::cursor() const {
  VTermPos place{};
  vterm_state_get_cursorpos(vterm_obtain_state(terminal_), &place);
  return {place.col, place.row};
}

bool Screen::has_plain_pen() const {
  VTermValue foreground{}, background{};
  vterm_state_get_penattr(vterm_obtain_state(terminal_), VTERM_ATTR_FOREGROUND, &foreground);
  vterm_state_get_penattr(vterm_obtain_state(terminal_), VTERM_ATTR_BACKGROUND, &background);
  return VTERM_COLOR_IS_DEFAULT_FG(&foreground.color) && VTERM_COLOR_IS_DEFAULT_BG(&background.color);
}

Cell Screen::cell(Point point) const {
  const auto color_of = [&](VTermColor color) {
    if ((color.type & VTERM_COLOR_DEFAULT_MASK) != 0) return Color{};
    vterm_screen_convert_color_to_rgb(vterm_obtain_screen(terminal_), &color);
    return Color{color.rgb.red, color.rgb.green, color.rgb.blue};
  };
  const VTermScreenCell held = cell_of(terminal_, point);
  const char32_t glyph = held.chars[0] != 0 ? held.chars[0] : U' ';
  return {glyph, glyph == U' ' ? Color{} : color_of(held.fg), color_of(held.bg)};
}

std::optional<int> Screen::palette_foreground(Point point) const {
  const VTermColor color = cell_of(terminal_, point).fg;
  return VTERM_COLOR_IS_INDEXED(&color) ? std::optional<int>(color.indexed.idx) : std::nullopt;
}

Frame Screen::frame() const {
  Frame frame(size());
  for (int y = 0; y < frame.size().height; ++y) {
    for (int x = 0; x < frame.size().width; ++x) frame.row(y)[x] = cell({x, y});
  }
  return frame;
}

std::string Screen::line(int row) const {
  std::vector<VTermScreenCell> cells(size().width);
  for (int x = 0; x < std::ssize(cells); ++x) cells[x] = cell_of(terminal_, {x, row});
  return text_of(cells);
}

std::string Screen::text() const {
  std::string all;
  for (int row = 0; row < size().height; ++row) all.append(line(row)).push_back('\n');
  return all;
}

Frame as_shown(Frame frame) {
  for (int y = 0; y < frame.size().height; ++y) {
    for (Cell& cell : frame.row(y))
      cell = {cell.glyph, cell.glyph == U' ' ? Color{} : cell.foreground, cell.background};
  }
  return frame;
}

}  // namespace diorama::test
