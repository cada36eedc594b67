#pragma once

#include <cstdint>
#include <diorama/base/array.hpp>
#include <diorama/base/math.hpp>
#include <span>

namespace diorama {

/// For each point, the first of all those at exactly its position.
Array<std::uint32_t> first_at_each(std::span<const Vec3> points);
Array<std::uint32_t> first_at_each(std::span<const glm::dvec3> points);

/// Numbers the positions of some points, in the order in which they first come.
struct Numbering {
  Array<std::uint32_t> numbers;  ///< Of each point's position.
  Array<std::uint32_t> firsts;   ///< The first point at each position.

  explicit Numbering(std::span<const Vec3> points);
};

}  // namespace diorama
