#pragma once

#include <atomic>
#include <cstring>
#include <diorama/base/array.hpp>
#include <diorama/base/math.hpp>

#include "base/parallel.hpp"

namespace diorama {

/// How many numbers of a simple scan are worth a thread.
inline constexpr std::size_t scan_grain = 1 << 19;

/// The box round `point_at(i)` for each i below `count`. The points must lie in an Array,
/// since each is read together with the four bytes after it.
template <class PointAt>
Box box_round(std::size_t count, const PointAt& point_at) {
  using Quad = float __attribute__((vector_size(16)));
  Quad low = Quad{} + Box{}.min.x, high = -low;
  for (std::size_t i = 0; i < count; ++i) {
    const Vec3& point = point_at(i);
    Quad quad;
    std::memcpy(&quad, static_cast<const void*>(&point), sizeof(quad));
    low = low < quad ? low : quad;
    high = high > quad ? high : quad;
  }
  return {{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
}

/// Without branches, so that it runs as fast as memory.
template <class Vector>
bool all_finite(const Array<Vector>& vectors) {
  const auto* numbers = reinterpret_cast<const float*>(vectors.data());
  std::atomic<bool> finite = true;
  parallel_ranges(vectors.size() * Vector::length(), scan_grain, [&](std::size_t begin, std::size_t end) {
    unsigned bad = 0;
    for (std::size_t i = begin; i < end; ++i) bad |= !std::isfinite(numbers[i]);
    if (bad != 0) finite = false;
  });
  return finite;
}

}  // namespace diorama
