#include "geometry/weld.hpp"

#include <array>
#include <atomic>
#include <bit>
#include <utility>

#include "base/parallel.hpp"

namespace diorama {
namespace {

/// Adding zero turns -0 into 0.
std::array<std::uint32_t, 3> bits_of(const Vec3& p) { return std::bit_cast<std::array<std::uint32_t, 3>>(p + 0.0F); }
std::array<std::uint64_t, 3> bits_of(const glm::dvec3& p) {
  return std::bit_cast<std::array<std::uint64_t, 3>>(p + 0.0);
}

/// An open hash table that all threads fill. A slot ends with the least index of its position, whatever their order.
template <class Position>
class PositionTable {
 public:
  explicit PositionTable(std::span<const Position> points)
      : points_(points), slots_(std::bit_ceil(points.size() + points.size() / 3 + 2), vacant) {}

  std::uint32_t home_of(std::size_t point) const {
    std::uint64_t hash = 0;
    for (const std::uint64_t word : bits_of(points_[point])) hash = (std::rotl(hash ^ word, 32) ^ word) * golden;
    return static_cast<std::uint32_t>((hash ^ hash >> 29) * golden >> (std::countl_zero(slots_.size()) + 1));
  }

  /// Fetches a slot that is wanted later, and the point in one that is wanted soon.
  void prefetch(std::uint32_t later, std::uint32_t soon) {
    __builtin_prefetch(&slots_[later], 1);
    const std::uint32_t held = std::atomic_ref(slots_[soon]).load(std::memory_order_relaxed);
    const Position& point = points_[held == vacant ? 0 : held];
    __builtin_prefetch(&point.x);
    __builtin_prefetch(&point.z);
  }

  /// Returns the slot of the point's position.
  std::uint32_t insert(std::uint32_t point, std::uint32_t slot) {
    while (true) {
      const std::atomic_ref entry(slots_[slot]);
      std::uint32_t held = entry.load(std::memory_order_relaxed);
      if (held != vacant && !are_alike(points_[held], points_[point])) {
        slot = after(slot);
      } else if (held < point || entry.compare_exchange_weak(held, point, std::memory_order_relaxed)) {
        return slot;
      }
    }
  }

  /// Quicker, for one thread that takes the points in order. Returns the first at the point's position.
  std::uint32_t insert_in_order(std::uint32_t point, std::uint32_t slot) {
    // Whether a position is new cannot be predicted, so a vacant slot counts as holding this very point.
    while (!are_alike(points_[std::min(slots_[slot], point)], points_[point])) slot = after(slot);
    return slots_[slot] = std::min(slots_[slot], point);
  }

  std::uint32_t operator[](std::uint32_t slot) const { return slots_[slot]; }

 private:
  static constexpr std::uint32_t vacant = ~0U;
  static constexpr std::uint64_t golden = 0x9e3779b97f4a7c15;

  static bool are_alike(const Position& a, const Position& b) {
    const auto left = bits_of(a), right = bits_of(b);
    return ((left[0] ^ right[0]) | (left[1] ^ right[1]) | (left[2] ^ right[2])) == 0;
  }

  std::uint32_t after(std::uint32_t slot) const { return static_cast<std::uint32_t>((slot + 1) & (slots_.size() - 1)); }

  std::span<const Position> points_;
  Array<std::uint32_t> slots_;
};

template <class Position>
Array<std::uint32_t> find_firsts(std::span<const Position> points) {
  constexpr std::size_t grain = 1 << 16, lookahead = 32;
  PositionTable table(points);
  Array<std::uint32_t> found(points.size());
  if (points.size() <= grain) {
    for (std::uint32_t i = 0; i < points.size(); ++i) found[i] = table.home_of(i);
    for (std::uint32_t i = 0; i < points.size(); ++i) found[i] = table.insert_in_order(i, found[i]);
    return found;
  }
  parallel_ranges(points.size(), grain, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) found[i] = table.home_of(i);
    for (std::size_t i = begin; i < end; ++i) {
      table.prefetch(found[std::min(i + 2 * lookahead, end - 1)], found[std::min(i + lookahead, end - 1)]);
      found[i] = table.insert(static_cast<std::uint32_t>(i), found[i]);
    }
  });
  parallel_ranges(points.size(), grain, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) found[i] = table[found[i]];
  });
  return found;
}

}  // namespace

Array<std::uint32_t> first_at_each(std::span<const Vec3> points) { return find_firsts(points); }
Array<std::uint32_t> first_at_each(std::span<const glm::dvec3> points) { return find_firsts(points); }

Numbering::Numbering(std::span<const Vec3> points) : numbers(first_at_each(points)), firsts(points.size() + 1) {
  std::uint32_t count = 0;
  // Without a branch, since which points are new cannot be predicted.
  for (std::uint32_t i = 0; i < points.size(); ++i) {
    const std::uint32_t first = std::exchange(numbers[i], count);
    numbers[i] = numbers[first];
    firsts[count] = i;
    count += static_cast<std::uint32_t>(first == i);
  }
  firsts.resize(count);
}

}  // namespace diorama
