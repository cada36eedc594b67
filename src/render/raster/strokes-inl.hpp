// Finds the samples that lines and points cover, with one of them in each lane.

HWY_BEFORE_NAMESPACE();
namespace diorama::HWY_NAMESPACE {

/// The sample that holds a place in subsamples.
HWY_INLINE Ints sample_at(Ints place) { return hn::ShiftRight<subsample_bits>(place + splat(subsamples / 2)); }

HWY_INLINE Mask within(Ints index, Ints size) { return hn::And(index > splat(-1), index < size); }

/// Covers one output sample for each step along a line's longer axis, both ends included.
HWY_INLINE void draw_lines(const Corners& a, const Corners& b, Ints id, Mask active, Target& target) {
  const int width = target.view().supersampling;
  const Mask steep = hn::Abs(b.y - a.y) > hn::Abs(b.x - a.x);
  const auto along = [&](Ints x, Ints y) HWY_ATTR { return select(steep, y, x); };
  const auto across = [&](Ints x, Ints y) HWY_ATTR { return select(steep, x, y); };
  const Ints columns = splat(target.size().width), rows = splat(target.size().height);
  const Ints start = along(a.x, a.y), end = along(b.x, b.y);
  const Ints side = across(a.x, a.y), drift = across(b.x, b.y) - side;
  const Ints breadth = across(columns, rows);

  const Ints overhang = splat((width - 1) * subsamples / 2);
  Ints step = hn::Max(sample_at(hn::Min(start, end) - overhang), splat(0));
  const Ints past = hn::Min(sample_at(hn::Max(start, end) + overhang) + splat(1), along(columns, rows));
  const Mask beside = hn::Or(sample_at(side + hn::Max(drift, splat(0)) + overhang) < splat(0),
                             sample_at(side + hn::Min(drift, splat(0)) - overhang) > breadth);
  active = hn::AndNot(beside, active);

  const Floats per_subsample = splat(1.0F) / to_floats(select(start == end, splat(1), end - start));
  const Ints step_stride = along(splat(1), splat(Tile::stride)), side_stride = across(splat(1), splat(Tile::stride));
  for (; any(active = hn::And(active, step < past)); step += splat(1)) {
    const Floats t = clamp(to_floats(hn::ShiftLeft<subsample_bits>(step) - start) * per_subsample, 0, 1);
    const Floats nearness = hn::MulAdd(t, b.nearness - a.nearness, a.nearness);
    Ints place = sample_at(side + nearest(t * to_floats(drift)) - overhang);
    for (int i = 0; i < width; ++i, place += splat(1)) {
      target.cover(step * step_stride + place * side_stride, hn::And(active, within(place, breadth)), nearness,
                   splat(0.0F), id);
    }
  }
}

/// Covers a square of `size` whole output samples a side, so that anti-aliasing cannot smear a point away.
HWY_INLINE void draw_points(const Corners& point, Ints id, Mask active, int size, Target& target) {
  const int factor = target.view().supersampling;
  const auto first = [&](Ints place) HWY_ATTR {
    return sample_at(place - splat((size - 1) * factor * subsamples / 2)) & splat(-factor);
  };
  const Ints left = first(point.x), top = first(point.y);
  for (int row = 0; row < size * factor; ++row) {
    const Ints y = top + splat(row);
    const Mask in_row = hn::And(active, within(y, splat(target.size().height)));
    for (int column = 0; column < size * factor; ++column) {
      const Ints x = left + splat(column);
      target.cover(y * splat(Tile::stride) + x, hn::And(in_row, within(x, splat(target.size().width))), point.nearness,
                   splat(0.0F), id);
    }
  }
}

}  // namespace diorama::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
