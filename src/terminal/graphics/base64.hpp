#pragma once

#include <algorithm>
#include <cstdint>
#include <string>

namespace diorama {

inline std::string base64(std::string_view bytes) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text((bytes.size() + 2) / 3 * 4, '=');
  for (std::size_t in = 0, out = 0; in < bytes.size(); in += 3, out += 4) {
    const std::size_t count = std::min<std::size_t>(bytes.size() - in, 3);
    std::uint32_t group = 0;
    for (std::size_t i = 0; i < count; ++i) group |= static_cast<std::uint8_t>(bytes[in + i]) << (16 - 8 * i);
    for (std::size_t i = 0; i <= count; ++i) text[out + i] = digits[group >> (18 - 6 * i) & 63];
  }
  return text;
}

}  // namespace diorama
