#pragma once

#include <diorama/base/size.hpp>
#include <variant>

namespace diorama {

/// Keys that have no character of their own.
namespace key {
inline constexpr char32_t tab = 9, enter = 13, escape = 27, backspace = 127;
inline constexpr char32_t up = 0x110000, down = 0x110001, right = 0x110002, left = 0x110003;
inline constexpr char32_t home = 0x110004, end = 0x110005, page_up = 0x110006, page_down = 0x110007;
}  // namespace key

struct KeyEvent {
  char32_t key = 0;
  bool modified = false;  ///< Shift, Alt or Ctrl was held with a key that has no character.

  bool operator==(const KeyEvent&) const = default;
};

struct MouseEvent {
  enum class Action { press, drag, release, wheel_up, wheel_down };
  enum class Button { left, middle, right };

  Action action{};
  Button button{};
  Point cell{};
  bool modified = false;  ///< Shift, Alt or Ctrl was held.

  bool operator==(const MouseEvent&) const = default;
};

/// What was drawn is gone: the terminal changed size, or the program came back from a stop.
struct ScreenLost {
  bool operator==(const ScreenLost&) const = default;
};

/// No more events will come.
struct Closed {
  bool operator==(const Closed&) const = default;
};

using Event = std::variant<KeyEvent, MouseEvent, ScreenLost, Closed>;

}  // namespace diorama
