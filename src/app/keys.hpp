#pragma once

#include "viewer.hpp"

namespace diorama::app {

/// When a key has a meaning.
struct Condition {
  bool (*holds)(const Viewer&) = [](const Viewer&) { return true; };
  std::string_view words{};  ///< For the man page.
};

inline constexpr Condition in_parts{[](const Viewer& v) { return v.part.has_value(); }, " (in the list of parts)"};

/// A row of the key table, which is also a line of the help. A row with no keys describes the mouse.
struct Binding {
  std::string_view label, help;
  std::u32string keys;
  /// Gets the place of the pressed key in `keys`.
  void (*act)(Viewer&, int);
  Condition when{};
  bool modified = false;
};

/// The first binding that applies and has a key gets it.
const std::vector<Binding>& bindings();

/// False if the key means nothing.
bool press(Viewer& viewer, const KeyEvent& key);

}  // namespace diorama::app
