#pragma once

#include <utility>

#include "formats/assembly/draft.hpp"
#include "formats/input/bytes.hpp"

namespace diorama::formats {

/// Gives a triangle soup indices as it is read. A small table remembers recent vertices: neighbours in a file are
/// mostly neighbours in space, and a vertex that was forgotten is merely stored twice.
template <class Point>
class Welder {
 public:
  Batch batch;
  Array<Point> points;  ///< One for each corner.

  /// Replaces the batch with the points. No step branches, since whether a vertex is new cannot be predicted.
  void weld() {
    const auto count = static_cast<std::uint32_t>(points.size());
    batch.clear();
    batch.faces.corners.resize(count);
    firsts_.resize(count + 1);
    std::uint32_t* const corners = batch.faces.corners.data();
    std::uint32_t* const firsts = firsts_.data();
    const Point* const from = points.data();

    // First each corner names an earlier one in the same place, or else itself.
    std::array<std::uint32_t, 1 << slot_bits> slots{};
    for (std::uint32_t i = 0; i < count; ++i) {
      const auto [a, b, c] = words_of(from[i]);
      const std::uint64_t hash = a * 0x9e3779b97f4a7c15U + b * 0xc2b2ae3d27d4eb4fU + c * 0x165667b19e3779f9U;
      const std::uint32_t earlier = std::exchange(slots[hash >> (64 - slot_bits)], i);
      const auto [x, y, z] = words_of(from[earlier]);
      const std::uint32_t differs = ((a ^ x) | (b ^ y) | (c ^ z)) != 0;
      corners[i] = earlier ^ ((earlier ^ i) & -differs);
    }
    std::uint32_t size = 0;
    for (std::uint32_t i = 0; i < count; ++i) {
      const std::uint32_t twin = std::exchange(corners[i], size);
      corners[i] = corners[twin];
      firsts[size] = i;
      size += static_cast<std::uint32_t>(twin == i);
    }
    batch.positions.resize(size);
    for (std::uint32_t i = 0; i < size; ++i) batch.positions[i] = from[firsts[i]];
  }

 private:
  static constexpr int slot_bits = 12;

  /// Between them they hold all of a point's bits.
  static std::array<std::uint64_t, 3> words_of(const Point& point) {
    const auto word = [&](std::size_t at) {
      return value_at<std::uint64_t>(reinterpret_cast<const char*>(&point) + at);
    };
    return {word(0), sizeof point > 16 ? word(8) : 0, word(sizeof point - 8)};
  }

  Array<std::uint32_t> firsts_;  ///< The first corner of each vertex.
};

}  // namespace diorama::formats
