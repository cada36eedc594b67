#include <langinfo.h>

#include <algorithm>
#include <cwchar>
#include <diorama/adapters/curses.hpp>
#include <diorama/base/text.hpp>
#include <diorama/cells/palette.hpp>
#include <diorama/terminal/terminal.hpp>

#define NCURSES_NOMACROS
#define NCURSES_WIDECHAR 1
#include <curses.h>

namespace diorama {
namespace {

constexpr int direct_colors = 1 << 24;
constexpr int own_color = -1;

/// A clear colour is far from every other.
int distance(Color a, Color b) {
  const auto squared = [](int difference) { return difference * difference; };
  return squared(a.r - b.r) + squared(a.g - b.g) + squared(a.b - b.b) + 16 * squared(a.a - b.a);
}

}  // namespace

CursesPainter::CursesPainter(int first_pair) : first_pair_(std::max(first_pair, 1)) {
  if (!stdscr || !has_colors()) return;
  start_color();
  use_default_colors();
}

Capabilities CursesPainter::capabilities() const {
  Capabilities found = Capabilities::from_environment();
  found.unicode = std::string_view(nl_langinfo(CODESET)) == "UTF-8";
  found.graphics = {};
  found.cell_aspect = window_of(1).cell_aspect;
  while (found.finest_blocks > Mode::quadrant &&
         wcwidth(static_cast<wchar_t>(glyph_for(found.finest_blocks, 4))) != 1) {
    found.finest_blocks = static_cast<Mode>(static_cast<int>(found.finest_blocks) - 1);
  }
  if (found.colors == ColorDepth::none || COLOR_PAIRS <= first_pair_) {
    found.colors = ColorDepth::none;
  } else if (COLORS >= direct_colors) {
    found.colors = ColorDepth::truecolor;
  } else {
    found.colors = COLORS >= 256 ? ColorDepth::ansi256 : ColorDepth::ansi16;
  }
  return found;
}

int CursesPainter::number_of(Color color) const {
  if (color.a == 0) return own_color;
  // Direct colour keeps the lowest numbers for the ANSI colours.
  if (COLORS >= direct_colors) return std::max(color.r << 16 | color.g << 8 | color.b, 8);
  if (COLORS >= 256) return nearest_of_256(color);
  const int entry = nearest_of_16(color);
  if (COLORS >= 16) return entry;
  return entry == 8 ? COLOR_WHITE : entry % 8;
}

std::uint64_t CursesPainter::key_of(const Cell& cell) const {
  return std::uint64_t{static_cast<std::uint32_t>(number_of(cell.foreground))} << 32 |
         static_cast<std::uint32_t>(number_of(cell.background));
}

int CursesPainter::nearest_pair(const Cell& cell) const {
  const auto nearest = std::ranges::min_element(pairs_, {}, [&](const Pair& pair) {
    return distance(pair.foreground, cell.foreground) + distance(pair.background, cell.background);
  });
  return static_cast<int>(nearest - pairs_.begin());
}

int CursesPainter::pair_for(const Cell& cell, const WINDOW* window) {
  if ((cell.foreground.a == 0 && cell.background.a == 0) || COLOR_PAIRS <= first_pair_) return 0;
  const std::uint64_t key = key_of(cell);
  int index = 0;
  if (const auto found = pair_by_key_.find(key); found != pair_by_key_.end()) {
    index = found->second;
  } else {
    // Defining a pair again would recolour the cells that still show it.
    while (!spare_.empty() && pairs_[spare_.back()].last_drawn == draws_) spare_.pop_back();
    if (first_pair_ + std::ssize(pairs_) < COLOR_PAIRS) {
      index = static_cast<int>(pairs_.size());
      pairs_.emplace_back();
    } else if (!spare_.empty()) {
      index = spare_.back();
      pair_by_key_.erase(pairs_[index].key);
    } else {
      return first_pair_ + nearest_pair(cell);
    }
    pairs_[index] = {cell.foreground, cell.background, key, window, 0};
    pair_by_key_[key] = index;
    init_extended_pair(first_pair_ + index, number_of(cell.foreground), number_of(cell.background));
  }
  pairs_[index].last_drawn = draws_;
  if (pairs_[index].window != window) pairs_[index].window = nullptr;
  return first_pair_ + index;
}

Result<> CursesPainter::draw(WINDOW* window, const Frame& frame) {
  if (!window) return fail(ErrorKind::terminal_failed, "there is no ncurses window to draw in");
  ++draws_;
  spare_.clear();
  for (int i = 0; i < std::ssize(pairs_); ++i) {
    if (pairs_[i].window == window) spare_.push_back(i);
  }

  std::vector<cchar_t> line;
  std::string glyph;
  std::wstring wide;
  for (int y = 0; y < std::min(frame.size().height, getmaxy(window)); ++y) {
    line.clear();
    const Cell* last = nullptr;
    for (const Cell& cell : frame.row(y).first(std::min(frame.size().width, getmaxx(window)))) {
      if (last && *last == cell) {
        line.push_back(line.back());
        continue;
      }
      glyph.clear();
      frame.append_glyph(glyph, cell.glyph);
      if (glyph.empty()) continue;  // The right half of a wide character.
      wide.clear();
      for (std::string_view rest = glyph; !rest.empty();) wide += static_cast<wchar_t>(take_code_point(rest));
      if (wcwidth(wide[0]) < 1) {
        return fail(ErrorKind::unsupported_terminal, "ncurses cannot show '" + printable(glyph) + "' in this locale");
      }
      int pair = pair_for(cell, window);
      setcchar(&line.emplace_back(), wide.c_str(), A_NORMAL, 0, &pair);
      last = &cell;
    }
    if (!line.empty() && mvwadd_wchnstr(window, y, 0, line.data(), static_cast<int>(line.size())) == ERR) {
      return fail(ErrorKind::terminal_failed, "ncurses refused to draw in the window");
    }
  }
  return {};
}

}  // namespace diorama
