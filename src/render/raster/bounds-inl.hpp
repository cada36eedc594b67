// Projects the boxes of clusters, one in each lane.

HWY_BEFORE_NAMESPACE();
namespace diorama::HWY_NAMESPACE {

struct Range {
  Floats low, high;
};

/// One screen coordinate's range over boxes whose w is at least `least_w`, which must be positive.
HWY_INLINE Range project_boxes(const Mat4& m, int row, const Vectors& center, const Vectors& half_size,
                               Floats least_w) {
  const Floats middle = row_of(m, row).at(center) / row_of(m, 3).at(center);
  const Floats spread = where(row_of(m, row), row_of(m, 3), middle).reach(half_size) / least_w * splat(1.001F);
  return {middle - spread, middle + spread};
}

/// Whether boxes lie wholly where one screen coordinate is under `low` or over `high`.
HWY_INLINE Mask outside(const Mat4& m, int row, const Vectors& center, const Vectors& half_size, float low,
                        float high) {
  const Planes first = where(row_of(m, row), row_of(m, 3), splat(low));
  const Planes last = where(row_of(m, row), row_of(m, 3), splat(high));
  return hn::Or(less(first.at(center) + first.reach(half_size), splat(0.0F)),
                less(last.reach(half_size), last.at(center)));
}

/// As the slot arrays of a DrawList hold them.
struct SlotBounds {
  Ints starts, ends;
  Floats nearness;
};

HWY_INLINE SlotBounds bound_clusters(const Draw& draw, const View& view, std::size_t first, Mask wanted) {
  const Mat4& m = draw.screen_from_mesh;
  const ClusterBounds& bounds = *draw.part->bounds;
  const auto read = [&](const std::array<Array<float>, 3>& from) HWY_ATTR {
    if (!draw.chosen) return Vectors{load(&from[0][first]), load(&from[1][first]), load(&from[2][first])};
    const Ints clusters = hn::IfThenElseZero(wanted, hn::BitCast(di, hn::LoadU(du, draw.chosen + first)));
    const auto axis = [&](int i) HWY_ATTR { return hn::GatherIndex(df, from[i].data(), clusters); };
    return Vectors{axis(0), axis(1), axis(2)};
  };
  const Vectors center = read(bounds.center), half = read(bounds.half_size);
  if (draw.section) {
    const Planes section = splat_plane(*draw.section);
    wanted = hn::AndNot(less(section.reach(half) + splat(1e-6F), section.at(center)), wanted);
  }
  const Floats center_w = row_of(m, 3).at(center);
  const Floats least_w = center_w - row_of(m, 3).reach(half);
  // A box near the eye's plane has no useful bounds on screen, but can still lie wholly past one side.
  const Mask bounded = less(hn::Abs(center_w) * splat(0.25F), least_w);
  const bool any_unbounded = any(hn::AndNot(bounded, wanted));
  const float margin = 0.25F + static_cast<float>(draw.part->stroke_width() * view.supersampling);

  Mask unclipped = bounded;
  const auto span = [&](int row, int origin, int size) HWY_ATTR {
    const auto offset = static_cast<float>(origin), limit = static_cast<float>(size);
    const Range range = project_boxes(m, row, center, half, least_w);
    unclipped = hn::And(unclipped, less(hn::Max(hn::Neg(range.low), range.high), splat(0.99F * guard_band)));
    if (any_unbounded)
      wanted = hn::AndNot(
          outside(m, row, center, half, (-offset - margin) * subsamples, (limit - offset + margin) * subsamples),
          wanted);
    const auto sample = [&](Floats place, float shift, float otherwise) HWY_ATTR {
      return nearest(select(bounded,
                            clamp(hn::MulAdd(place, splat(1.0F / subsamples), splat(offset + 0.5F + shift)), 0, limit),
                            splat(otherwise)));
    };
    const std::array ends{sample(range.low, -margin, 0), sample(range.high, margin, limit)};
    wanted = hn::And(wanted, ends[0] < ends[1]);
    return ends;
  };
  const auto x = span(0, view.origin().x, view.size.width);
  const auto y = span(1, view.origin().y, view.size.height);
  if (any_unbounded) wanted = hn::AndNot(outside(m, 2, center, half, 0, 1), wanted);
  const Floats nearness = project_boxes(m, 2, center, half, least_w).high * splat(1.0001F);
  return {select(wanted, x[0] | hn::ShiftLeft<16>(y[0]), splat(0x7fff7fff)),
          hn::IfThenElseZero(wanted, x[1] | hn::ShiftLeft<16>(y[1])),
          select(unclipped, clamp(nearness, 0, 2), splat(2.0F))};
}

inline Rect bound_slots(DrawList& list, std::size_t begin, std::size_t end) {
  const hn::Repartition<std::int16_t, FloatTag> halves;
  auto least = hn::Set(halves, INT16_MAX);
  auto greatest = hn::Zero(halves);
  for (std::size_t slot = begin; slot < end;) {
    const Draw& draw = list.draws[list.draw_of_slot[slot]];
    const std::size_t first = slot - draw.first_slot;
    const std::size_t count = std::min({std::size_t{lanes}, draw.slot_count - first, end - slot});
    const auto [starts, ends, nearness] = bound_clusters(draw, list.view, first, hn::FirstN(di, count));
    least = hn::Min(least, hn::BitCast(halves, starts));
    greatest = hn::Max(greatest, hn::BitCast(halves, ends));
    if (slot + lanes <= end) {
      store(starts, &list.slot_starts[slot]);
      store(ends, &list.slot_ends[slot]);
      store(nearness, &list.slot_nearness[slot]);
    } else {  // The slots past the end are another thread's.
      for (std::size_t i = 0; i < count; ++i) {
        list.slot_starts[slot + i] = hn::ExtractLane(starts, i);
        list.slot_ends[slot + i] = hn::ExtractLane(ends, i);
        list.slot_nearness[slot + i] = hn::ExtractLane(nearness, i);
      }
    }
    slot += count;
  }
  const Ints starts = hn::BitCast(di, least);
  const Ints ends = hn::BitCast(di, greatest);
  return {-largest(hn::Neg(starts & splat(0xffff))), -largest(hn::Neg(hn::ShiftRight<16>(starts))),
          largest(ends & splat(0xffff)), largest(hn::ShiftRight<16>(ends))};
}

}  // namespace diorama::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
