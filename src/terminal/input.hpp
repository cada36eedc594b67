#pragma once

#include <diorama/terminal/event.hpp>
#include <string>
#include <vector>

namespace diorama {

/// Turns the bytes from a terminal into events, however they are split between reads.
class InputParser {
 public:
  /// Appends to `events`, and returns how many replies to a DA1 query there were.
  int feed(std::string_view bytes, std::vector<Event>& events);

  /// Whether an ESC came last. It is the Escape key only if nothing follows soon.
  bool holds_escape() const { return held_ == "\x1b"; }
  void release_escape(std::vector<Event>& events);

 private:
  std::string held_;
};

}  // namespace diorama
