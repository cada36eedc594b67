#pragma once

#include <format>

namespace diorama {

/// Scrolls as needed for `rows` rows from the cursor down, remembers the last of them, and returns to the first.
inline std::string make_room(int rows) {
  return rows > 1 ? std::format("\r{0:\n<{1}}\0337\033[{1}A", "", rows - 1) : "\r\0337";
}

/// Goes to the line after those rows, from anywhere.
inline constexpr std::string_view leave_room = "\0338\r\n";

/// Goes to the start of the first of them, from anywhere.
inline std::string top_of_room(int rows) { return rows > 1 ? std::format("\0338\033[{}A\r", rows - 1) : "\0338\r"; }

/// Erases those rows, from anywhere, and stays on the first.
inline std::string erase_room(int rows) { return top_of_room(rows).append("\033[J"); }

}  // namespace diorama
