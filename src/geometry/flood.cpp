#include "geometry/flood.hpp"

#include <algorithm>

namespace diorama {
namespace {

/// Spreads breadth first, so that the links of a triangle can be fetched well before they are needed.
class Flood {
 public:
  /// How a triangle is wound, beside the first of its shell. In a shell with no inside, some are found to be both.
  static constexpr std::uint8_t unseen = 0, along = 1, against = 2, both = along | against;
  Array<std::uint8_t> senses;

  explicit Flood(const EdgeRings& rings)
      : senses(rings.links.size() / 3, unseen), links_(rings.links), queue_(senses.size() + 1) {}

  /// The triangles of a shell that has not been seen.
  std::span<const std::uint32_t> from(std::uint32_t seed) {
    constexpr std::size_t lookahead = 24;
    const std::span<const EdgeRings::Link> links = links_;
    std::uint8_t* const seen = senses.data();
    std::uint32_t* const queue = queue_.data();
    seen[queue[0] = seed] = along;
    std::size_t size = 1;
    for (std::size_t head = 0; head < size; ++head) {
      __builtin_prefetch(&links[3 * queue[std::min(head + lookahead, size - 1)] + 1]);
      const std::uint8_t own = seen[queue[head]] == along ? along : against;
      for (const EdgeRings::Link link : links.subspan(3 * queue[head], 3)) {
        if (link.side == EdgeRings::no_edge) continue;
        // Whether a triangle is new cannot be predicted, so each is queued, and kept only by moving past it.
        const std::uint32_t other = queue[size] = link.side / 3;
        size += static_cast<std::size_t>(seen[other] == unseen);
        seen[other] |= link.opposed ? own : both - own;
      }
    }
    return {queue, size};
  }

 private:
  std::span<const EdgeRings::Link> links_;
  Array<std::uint32_t> queue_;
};

}  // namespace

bool flood_shells(const EdgeRings& rings, Shells& shells) {
  Flood flood(rings);
  std::size_t count = 0;
  bool is_clean = true;
  for (std::uint32_t seed = 0; seed < flood.senses.size(); ++seed) {
    if (flood.senses[seed] != Flood::unseen) continue;
    const std::span<const std::uint32_t> shell = flood.from(seed);
    count += static_cast<std::size_t>(shell.size() > 1);
    for (const std::uint32_t triangle : shell) {
      const std::uint8_t sense = flood.senses[triangle];
      if ((sense & Flood::along) != 0) shells.join(seed, triangle, true);
      if ((sense & Flood::against) != 0) shells.join(seed, triangle, false);
      is_clean &= sense == Flood::along;
    }
  }
  return is_clean && count <= 1;
}

}  // namespace diorama
