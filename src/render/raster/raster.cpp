#include <numeric>

#include "render/clip.hpp"
#include "render/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/raster/raster.cpp"
#include <hwy/foreach_target.h>

// Each of these builds on those before it.
// clang-format off
#include "base/simd-inl.hpp"
#include "render/planes-inl.hpp"
#include "render/raster/bounds-inl.hpp"
#include "render/raster/order-inl.hpp"
#include "render/raster/target-inl.hpp"
#include "render/raster/triangles-inl.hpp"
#include "render/raster/fill-inl.hpp"
#include "render/raster/strokes-inl.hpp"
#include "render/raster/assembler-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace diorama::HWY_NAMESPACE {

inline bool rasterize(const DrawList& list, Tile& tile) {
  const std::span<const std::uint32_t> slots = slots_in_order(list, tile);
  if (slots.empty()) return false;
  tile.begin(list.has_strokes());
  Assembler assembler(list, tile);
  for (const Pass pass : {Pass::surfaces, Pass::strokes, Pass::blended}) {
    if (!list.has(pass)) continue;
    for (std::size_t i = 0; i < slots.size(); ++i) {
      if (i + 2 < slots.size()) prefetch_cluster(list, slots[i + 2]);
      const Draw& draw = list.draws[list.draw_of_slot[slots[i]]];
      if (draw.part->pass() != pass) continue;
      if (is_hidden(list, slots[i], tile.rect,
                    draw.part->shape == Shape::triangles ? tile.opaque.nearness : tile.stroke_nearness)) {
        ++tile.skipped_cluster_count;
        continue;
      }
      assembler.add(draw, slots[i], list.slot_nearness[slots[i]] > 1);
    }
    assembler.finish();
  }
  return true;
}

}  // namespace diorama::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace diorama {

Rect bound_slots(DrawList& list, std::size_t begin, std::size_t end) {
  return DIORAMA_KERNEL(bound_slots)(list, begin, end);
}

bool rasterize(const DrawList& list, Tile& tile) { return DIORAMA_KERNEL(rasterize)(list, tile); }

}  // namespace diorama
#endif
