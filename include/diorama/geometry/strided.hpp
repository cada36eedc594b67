#pragma once

#include <cstring>
#include <diorama/base/array.hpp>
#include <ranges>
#include <type_traits>

namespace diorama {

/// Copies `count` values that lie `stride` bytes apart, at any alignment, out of an array of your own:
///
///     MeshData{.positions = strided<Vec3>(&vertices[0].x, vertices.size(), sizeof(Vertex))}
template <class T>
  requires std::is_trivially_copyable_v<T>
Array<T> strided(const void* first, std::size_t count, std::size_t stride = sizeof(T)) {
  Array<T> values(count);
  for (std::size_t i = 0; i < count; ++i) {
    std::memcpy(static_cast<void*>(&values[i]), static_cast<const std::byte*>(first) + i * stride, sizeof(T));
  }
  return values;
}

}  // namespace diorama
