#pragma once

#include <charconv>
#include <string>
#include <string_view>

namespace diorama::formats {

/// Turns each %XX into its byte.
inline std::string percent_decoded(std::string_view uri) {
  std::string text;
  for (std::size_t i = 0; i < uri.size(); ++i) {
    const char* const digits = uri.data() + i + 1;
    unsigned char byte = 0;
    const bool escape =
        uri[i] == '%' && i + 2 < uri.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    text += escape ? static_cast<char>(byte) : uri[i];
    i += escape ? 2 : 0;
  }
  return text;
}

}  // namespace diorama::formats
