#pragma once

#include <string>

namespace diorama {

/// Adds a sequence for the terminal itself, wrapped if it must pass through tmux.
inline void append_sequence(std::string& out, std::string_view sequence, bool through_tmux) {
  if (!through_tmux) {
    out += sequence;
    return;
  }
  out += "\x1bPtmux;";
  for (const char byte : sequence) out.append(byte == '\x1b' ? 2 : 1, byte);
  out += "\x1b\\";
}

}  // namespace diorama
