#pragma once

#include "geometry/soup.hpp"

namespace diorama {

/// Triangles in the rough order of their heights along one direction, so that a plane meets few of their blocks.
class HeightOrder {
 public:
  glm::dvec3 direction{0};
  Array<double> heights;  ///< Of each vertex.

  HeightOrder() = default;
  HeightOrder(const Soup& soup, const glm::dvec3& along);

  /// Every triangle that has corners on both sides of a height, and some that only touch it.
  Array<std::uint32_t> near(float height) const;

 private:
  static constexpr std::size_t block_size = 32;

  struct Reach {
    float low, high;

    bool holds(float height) const { return std::max(low - height, height - high) <= 0; }
  };
  struct Entry {
    Reach reach;
    std::uint32_t triangle;
  };

  std::span<const Entry> block(std::size_t i) const;
  void sort(const Soup& soup);

  Array<Entry> entries_;
  Array<Reach> reaches_;  ///< Of each block.
};

}  // namespace diorama
