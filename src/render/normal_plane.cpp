#include "render/normal_plane.hpp"

#include "render/draw_list.hpp"

namespace diorama {

bool suits_normal_planes(const Draw& draw, const DrawList& list) {
  constexpr std::int64_t least_samples_each = 6;
  const Part& part = *draw.part;
  if (part.shape != Shape::triangles || !part.lit || part.colors || part.map || part.emissive_map ||
      !list.lights.local.empty()) {
    return false;
  }
  // Boxes overlap, and those of long thin triangles are mostly empty, so the whole screen is a bound too.
  const std::int64_t most_samples = std::int64_t{2} * list.covered.width() * list.covered.height();
  const std::int64_t per_cluster = least_samples_each * part.clusters->items[0].primitive_count;
  std::int64_t samples = 0, needed = 0;
  for (std::size_t slot = draw.first_slot; slot < draw.first_slot + draw.slot_count && needed <= most_samples; ++slot) {
    if (list.slot_ends[slot] == 0) continue;
    const int size = list.slot_ends[slot] - list.slot_starts[slot];
    samples += std::int64_t{size & 0xffff} * (size >> 16);
    needed += per_cluster;
  }
  return needed < std::min(samples / 2, most_samples);
}

}  // namespace diorama
