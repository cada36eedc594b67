#pragma once

// The target diorama::curses.

#include <diorama/base/error.hpp>
#include <diorama/cells/frame.hpp>
#include <diorama/terminal/capabilities.hpp>
#include <unordered_map>

/// ncurses's WINDOW. Its header is left to the program, since it defines macros such as `move` and `erase`.
struct _win_st;  // NOLINT(clang-diagnostic-reserved-identifier, readability-identifier-naming)

namespace diorama {

/// Draws frames into ncurses windows. Make it after setlocale(LC_ALL, "") and initscr(); it starts colour, with the
/// terminal's own as the default. One painter can serve every window.
class CursesPainter {
 public:
  /// It defines colour pairs from `first_pair` up as it needs them, and leaves the lower ones to the program.
  /// When none is left, a cell gets the pair that is nearest to its colours.
  explicit CursesPainter(int first_pair = 16);

  /// What ncurses can show here; see `fit_to`.
  Capabilities capabilities() const;

  /// Draws from the window's top left corner as far as it reaches, and does not refresh it.
  /// Fails with `unsupported_terminal` on a glyph that the C library does not know, as older ones do not know octants.
  Result<> draw(_win_st* window, const Frame& frame);

 private:
  struct Pair {
    Color foreground, background;
    std::uint64_t key;
    const _win_st* window;  ///< Where it was last drawn; null if it has been drawn in several.
    std::uint64_t last_drawn;
  };

  int number_of(Color color) const;
  std::uint64_t key_of(const Cell& cell) const;
  int pair_for(const Cell& cell, const _win_st* window);
  int nearest_pair(const Cell& cell) const;

  int first_pair_;
  std::vector<Pair> pairs_;
  std::unordered_map<std::uint64_t, int> pair_by_key_;
  std::vector<int> spare_;
  std::uint64_t draws_ = 0;
};

}  // namespace diorama
