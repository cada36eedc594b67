#include "geometry/height_order.hpp"

#include <algorithm>

#include "geometry/piles.hpp"

namespace diorama {

HeightOrder::HeightOrder(const Soup& soup, const glm::dvec3& along)
    : direction(along),
      heights(soup.positions.size()),
      reaches_((soup.corners.size() / 3 + block_size - 1) / block_size) {
  for (std::size_t i = 0; i < heights.size(); ++i) heights[i] = glm::dot(soup.positions[i], direction);
  sort(soup);
  for (std::size_t i = 0; i < reaches_.size(); ++i) {
    Reach whole{INFINITY, -INFINITY};
    for (const Entry& entry : block(i))
      whole = {std::min(whole.low, entry.reach.low), std::max(whole.high, entry.reach.high)};
    reaches_[i] = whole;
  }
}

Array<std::uint32_t> HeightOrder::near(float height) const {
  Array<std::uint32_t> found;
  for (std::size_t i = 0; i < reaches_.size(); ++i) {
    if (!reaches_[i].holds(height)) continue;
    std::size_t count = found.size();
    found.resize(count + block_size);
    // Without a branch, since which of a block's triangles are met cannot be predicted.
    for (const Entry& entry : block(i)) {
      found[count] = entry.triangle;
      count += static_cast<std::size_t>(entry.reach.holds(height));
    }
    found.resize(count);
  }
  return found;
}

std::span<const HeightOrder::Entry> HeightOrder::block(std::size_t i) const {
  return std::span(entries_).subspan(i * block_size, std::min(block_size, entries_.size() - i * block_size));
}

void HeightOrder::sort(const Soup& soup) {
  constexpr std::size_t levels = 1024;
  const double span = glm::dot(soup.bounds.size(), glm::abs(direction));
  const double lowest = glm::dot(soup.bounds.min + soup.bounds.max, direction) / 2 - span / 2;
  const auto height_of = [&](std::size_t triangle, int corner) { return heights[soup.corners[3 * triangle + corner]]; };
  const auto level_of = [&, scale = levels / span](std::size_t triangle) {
    const double level = (height_of(triangle, 0) - lowest) * scale;
    return level > 0 ? static_cast<std::size_t>(std::min(level, levels - 1.0)) : 0;
  };
  entries_ = Piles<Entry>(levels, soup.corners.size() / 3, [&](std::uint32_t triangle, const auto& put) {
               const Vec3 own{height_of(triangle, 0), height_of(triangle, 1), height_of(triangle, 2)};
               put(level_of(triangle), {{std::min({own.x, own.y, own.z}), std::max({own.x, own.y, own.z})}, triangle});
             }).joined();
}

}  // namespace diorama
