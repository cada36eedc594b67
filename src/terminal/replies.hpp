#pragma once

#include <diorama/terminal/capabilities.hpp>
#include <string>
#include <vector>

namespace diorama {

/// What tmux says of the terminal that it runs in.
struct OuterTerminal {
  std::string term;
  bool truecolor = false, sixel = false, passthrough = false;
};

/// The reply to DA2.
struct SecondaryAttributes {
  static constexpr int gnu_screen = 'S', tmux = 'T';

  int type = 0;
  int version = 0;  ///< In VTE and Alacritty, major * 10000 + minor * 100 + patch.
};

/// What a terminal has answered.
struct Replies {
  bool complete = false;  ///< The answer to the last query, DA1, has come.
  std::string name{};
  Color background{};
  Size cell{}, text_area{};  ///< In pixels.
  bool truecolor = false, kitty = false, shared_memory = false, sixel = false;
  int sixel_colors = 0;
  Size largest_sixel{};
  std::vector<Point> cursors{};  ///< Before and after the queries, which a terminal may have printed.
  std::optional<OuterTerminal> outer{};
  std::string typed{};               ///< All that was no reply.
  std::string primary_attributes{};  ///< The whole reply to DA1.
  std::optional<SecondaryAttributes> secondary_attributes{};

  /// Takes the whole replies and keys off the start of `bytes`.
  void read(std::string& bytes);
};

/// The queries that are CSI sequences, but for DA1.
std::string_view get_csi_queries();

/// The queries that are control strings (OSC, DCS and APC). GNU screen forwards these to the outer terminal, which
/// prints them or replies too late. kitty's is included if `shared_name` is set, and asks the terminal to read that
/// shared memory object unless it is empty.
std::string make_string_queries(const std::optional<std::string>& shared_name);

/// What the environment, the replies and the table of known terminals say together. `window` is in cells.
Capabilities capabilities_from(const Environment& variable, const Replies& replies, Size window);

/// Whether TERM is that of tmux or screen, which draw the cells again.
bool is_multiplexed(const Environment& variable);

/// Whether the innermost terminal is GNU screen. A reply that names another terminal overrides an inherited STY.
bool is_gnu_screen(const Environment& variable, const Replies& replies);

std::string_view environment_variable(const char* name);

}  // namespace diorama
