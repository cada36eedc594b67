#pragma once

#include <diorama/terminal/terminal.hpp>

namespace diorama {

/// What was found out about the terminal.
struct Probe {
  Capabilities capabilities;
  std::optional<Seconds> round_trip{};  ///< Unset if it was not asked, or did not answer.
  std::string name{};                   ///< As it gave it, with its version; under tmux, the outer terminal's.
  std::string typed{};                  ///< Keys that came meanwhile, for `TerminalOptions::typed`.
};

enum class Keys {
  ours,   ///< The program goes on to read keys.
  shells  ///< Keys are for whatever runs next. If some are waiting, the terminal is not asked, so that they stay there.
};

/// Asks the terminal that standard output leads to, in one round trip, and adds what the environment says. It gives up
/// on a silent terminal after two seconds (ten over SSH), and does not ask from the background.
Probe probe_terminal(Keys keys = Keys::ours);

}  // namespace diorama
