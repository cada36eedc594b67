#include "terminal/tokens.hpp"

#include <algorithm>
#include <bit>

namespace diorama {
namespace {

constexpr std::size_t longest_sequence = 128, longest_string = 1024;

/// Whether this is a reply that runs to a string terminator. Alt with P, ] or _ starts the same way, so the next byte
/// counts too.
bool starts_string(std::string_view bytes) {
  return std::ranges::any_of(std::array<std::string_view, 5>{"\x1bP>", "\x1bP0", "\x1bP1", "\x1b]1", "\x1b_G"},
                             [&](std::string_view start) { return start.starts_with(bytes.substr(0, 3)); });
}

std::size_t string_length(std::string_view bytes) {
  const std::size_t end = bytes.substr(0, longest_string).find_first_of("\a\x1b", 2);
  if (end == std::string_view::npos) return bytes.size() >= longest_string ? longest_string : 0;
  if (bytes[end] == '\a') return end + 1;
  if (end + 1 == bytes.size()) return 0;
  return bytes[end + 1] == '\\' ? end + 2 : end;
}

}  // namespace

std::size_t token_length(std::string_view bytes) {
  if (bytes[0] != '\x1b') {
    const int lead = std::countl_one(static_cast<unsigned char>(bytes[0]));
    const std::size_t wanted = lead >= 2 && lead <= 4 ? lead : 1;
    for (std::size_t i = 1; i < wanted; ++i) {
      if (i == bytes.size()) return 0;
      if ((bytes[i] & 0xc0) != 0x80) return i;
    }
    return wanted;
  }
  if (bytes.size() < 2) return 0;
  if (starts_string(bytes)) return string_length(bytes);
  if (bytes[1] != '[' && bytes[1] != 'O') return bytes[1] == '\x1b' ? 1 : 2;
  for (std::size_t i = 2; i < bytes.size(); ++i) {
    if (bytes[i] < ' ' || i == longest_sequence) return i;
    if (bytes[i] >= '@') return i + 1;
  }
  return 0;
}

std::array<int, 3> parameters_of(std::string_view sequence) {
  std::array<int, 3> values{};
  std::size_t i = 0;
  for (const char byte : sequence) {
    if (byte == ';' && ++i == values.size()) break;
    if (byte >= '0' && byte <= '9') values[i] = std::min(values[i] * 10 + (byte - '0'), 1'000'000);
  }
  return values;
}

}  // namespace diorama
