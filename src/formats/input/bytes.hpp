#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace diorama::formats {

static_assert(std::endian::native == std::endian::little, "the binary readers copy little-endian numbers as they are");

/// The little-endian value at `bytes`, which need not be aligned.
template <class T>
T value_at(const char* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof(T));
  return value;
}

template <class T>
T big_endian_at(const char* bytes) {
  std::array<char, sizeof(T)> reversed;
  std::reverse_copy(bytes, bytes + sizeof(T), reversed.begin());
  return std::bit_cast<T>(reversed);
}

}  // namespace diorama::formats
