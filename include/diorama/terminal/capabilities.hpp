#pragma once

#include <diorama/base/color.hpp>
#include <diorama/cells/mode.hpp>
#include <functional>
#include <optional>

namespace diorama {

/// How pixels can reach a terminal.
struct Graphics {
  bool kitty = false, sixel = false, iterm2 = false;
  std::optional<Mode> best{};  ///< Unset if glyphs look better.

  bool shared_memory = false;  ///< The terminal reads kitty images from this machine's memory.
  std::uint32_t kitty_id = 1;  ///< Only its lowest and highest bytes are used, which is what placeholders can carry.
  int sixel_colors = 256;
  Size largest_sixel{8192, 8192};
  bool under_tmux = false;  ///< Images are passed through it, and kitty's are placed by placeholders.
  bool tmux_draws_sixel = false;
};

/// Gives the value of an environment variable; empty if it is unset.
using Environment = std::function<std::string_view(const char*)>;

/// What a terminal can show.
struct Capabilities {
  bool unicode = true;
  ColorDepth colors = ColorDepth::truecolor;
  Mode finest_blocks = Mode::quadrant;
  std::optional<float> cell_aspect{};
  std::optional<Size> cell_pixels{};
  Color background{};    ///< Clear if it is unknown.
  bool repeats = false;  ///< It has REP.
  Graphics graphics{};

  bool can_show(Mode mode) const;

  /// Sets both the size and the shape of a cell, unless no font has that shape: some terminals make their sizes up.
  void set_cell_pixels(Vec2 pixels);

  /// Goes by TERM, COLORTERM, NO_COLOR, the locale and the variables that terminals set. An unknown terminal gets the
  /// glyphs that every font has, and none gets pixels: `probe_terminal` finds those.
  static Capabilities from_environment();
  static Capabilities from_environment(const Environment& variable);
};

}  // namespace diorama
