// Which clusters a tile draws, and in what order. Near ones go first, so that far ones are often found hidden before
// any of their vertices is projected. The order never changes the picture.

HWY_BEFORE_NAMESPACE();
namespace diorama::HWY_NAMESPACE {

/// Fills `tile.found` with the slots that can touch the tile, and returns them.
HWY_INLINE std::span<const std::uint32_t> find_slots(const DrawList& list, Tile& tile) {
  const hn::Repartition<std::int16_t, FloatTag> halves;
  const auto pairs = [&](Ints packed) HWY_ATTR { return hn::BitCast(halves, packed); };
  const auto start = pairs(splat(tile.rect.left | tile.rect.top << 16));
  const auto end = pairs(splat(tile.rect.right | tile.rect.bottom << 16));
  const int slot_count = static_cast<int>(list.slot_starts.size());
  std::size_t count = 0;
  for (int first = 0; first < slot_count; first += lanes) {
    const auto overlaps =
        hn::And(pairs(load(&list.slot_starts[first])) < end, pairs(load(&list.slot_ends[first])) > start);
    const Ints slots = hn::Iota(di, 0) + splat(first);
    const Mask both_ways =
        hn::And(hn::BitCast(di, hn::VecFromMask(halves, overlaps)) == splat(-1), slots < splat(slot_count));
    if (any(both_ways))
      count += hn::CompressStore(slots, both_ways, di, reinterpret_cast<int*>(tile.found.data() + count));
  }
  return std::span(tile.found).first(count);
}

/// The slots that can touch the tile, in bands of nearness from the nearest.
inline std::span<const std::uint32_t> slots_in_order(const DrawList& list, Tile& tile) {
  constexpr int bands = 32;
  const auto slots = find_slots(list, tile);
  const auto key_of = [&](std::uint32_t slot) { return std::bit_cast<int>(list.slot_nearness[slot]); };
  constexpr int clipped = std::bit_cast<int>(1.0F);
  int nearest = 0;
  int farthest = clipped;
  for (const std::uint32_t slot : slots) {
    nearest = std::max(nearest, key_of(slot) > clipped ? 0 : key_of(slot));
    farthest = std::min(farthest, key_of(slot));
  }
  const auto shift = std::bit_width(static_cast<unsigned>(std::max(nearest - farthest, 0) / bands));
  const auto band_of = [&](std::uint32_t slot) { return std::max(nearest - key_of(slot), 0) >> shift; };

  std::array<std::uint32_t, bands> starts{};
  for (const std::uint32_t slot : slots) ++starts[band_of(slot)];
  std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
  for (const std::uint32_t slot : slots) tile.sorted[starts[band_of(slot)]++] = slot;
  return std::span(tile.sorted).first(slots.size());
}

/// Whether every sample of the tile that the slot can touch is nearer already than any of the slot's.
HWY_INLINE bool is_hidden(const DrawList& list, std::uint32_t slot, const Rect& tile, const Tile::Plane& nearness) {
  const int start = list.slot_starts[slot], end = list.slot_ends[slot];
  const int left = std::max(start & 0xffff, tile.left) - tile.left,
            right = std::min(end & 0xffff, tile.right) - tile.left;
  const int top = std::max(start >> 16, tile.top) - tile.top, bottom = std::min(end >> 16, tile.bottom) - tile.top;
  const Ints own = bits_of(splat(list.slot_nearness[slot]));
  for (int x = left; x < right; x += lanes) {
    Ints farthest = splat(INT32_MAX);
    for (int y = top; y < bottom; ++y) farthest = hn::Min(farthest, load(&nearness[y * Tile::stride + x]));
    if (any(hn::AndNot(farthest > own, hn::Iota(di, 0) < splat(right - x)))) return false;
  }
  return true;
}

/// Clusters are read out of order, which the processor cannot foresee.
HWY_INLINE void prefetch_cluster(const DrawList& list, std::uint32_t slot) {
  const Draw& draw = list.draws[list.draw_of_slot[slot]];
  if (draw.part->clusters->are_points())
    return __builtin_prefetch(draw.part->clusters->vertices(draw.cluster_in(slot)).data());
  const char* const bytes = reinterpret_cast<const char*>(&draw.part->clusters->items[draw.cluster_in(slot)]);
  for (std::size_t line = 0; line < offsetof(Cluster, corners) + 3 * Cluster::max_primitives; line += 64)
    __builtin_prefetch(bytes + line);
}

}  // namespace diorama::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
