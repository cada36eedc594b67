// Sets up triangles for filling. Edges are exact integers, and a sample on an edge belongs to the triangle
// below it or to its right, so triangles that share an edge neither overlap nor leave a crack.

HWY_BEFORE_NAMESPACE();
namespace diorama::HWY_NAMESPACE {

/// A ScreenVertex in each lane, counted from the tile's first sample.
struct Corners {
  Ints x, y;
  Floats nearness;
};

/// The first sample centre at or after a place in subsamples.
HWY_INLINE Ints sample_after(Ints place) { return hn::ShiftRight<subsample_bits>(place + splat(subsamples - 1)); }

HWY_NOINLINE inline Floats cross_in_doubles(Floats a, Floats b, Floats c, Floats d) {
  std::array<float, lanes> result;
  for (int i = 0; i < lanes; ++i)
    result[i] = static_cast<float>(double{lane_of(a, i)} * lane_of(b, i) - double{lane_of(c, i)} * lane_of(d, i));
  return load(result.data());
}

/// a * b - c * d. In long thin triangles the products all but cancel, so `large` lanes take them in doubles.
HWY_INLINE Floats cross(Floats a, Floats b, Floats c, Floats d, Mask large) {
  const Floats rough = hn::MulSub(a, b, c * d);
  return any(large) ? select(large, cross_in_doubles(a, b, c, d), rough) : rough;
}

/// A triangle in each lane, ready to be filled. Everything is counted from the first sample of its box.
struct Triangles {
  /// Not negative inside the triangle.
  struct Edge {
    Ints value, per_column, per_row;
  };

  Corners a, b, c;
  Floats area;
  Mask active;
  Mask large;  ///< Its edge functions may overflow 32 bits.
  Ints id;

  Ints left, top, width, height;
  std::array<Edge, 3> edges;
  /// Nearness is measured from a vertex, not from the box, so that it does not depend on where tiles begin.
  Floats per_column, per_row, column, row;
  Floats slack;
  Ints coverage;  ///< Of the triangles whose box is at most 4x4; see `coverage_of`.

  /// Keeps the lanes of `wanted` but for those whose area is 0 or has the sign of `hidden_winding`. False if none is.
  HWY_INLINE bool set_corners(const Corners& first, const Corners& second, const Corners& third, Mask wanted,
                              int hidden_winding) {
    a = first, b = second, c = third;
    const Ints abx = b.x - a.x, aby = b.y - a.y, acx = c.x - a.x, acy = c.y - a.y;
    large = (hn::Abs(abx) | hn::Abs(aby) | hn::Abs(acx) | hn::Abs(acy)) > splat((1 << 13) - 1);
    area = to_floats(abx * acy - aby * acx);
    if (any(large))
      area = select(large, cross_in_doubles(to_floats(abx), to_floats(acy), to_floats(aby), to_floats(acx)), area);
    active = hn::And(
        wanted,
        less(splat(0.0F), hidden_winding == 0 ? hn::Abs(area) : area * splat(static_cast<float>(-hidden_winding))));
    return any(active);
  }
};

/// The edge from `a` to `b` at the sample (left, top). `flip` is -1 where the triangle winds the other way.
HWY_INLINE Triangles::Edge edge_of(const Corners& a, const Corners& b, Ints flip, Ints left, Ints top, bool large) {
  const Ints per_column = ((a.y - b.y) ^ flip) - flip;
  const Ints per_row = ((b.x - a.x) ^ flip) - flip;
  const Ints owned = hn::VecFromMask(di, per_column > hn::VecFromMask(di, per_row > splat(0)));
  const Ints dx = hn::ShiftLeft<subsample_bits>(left) - a.x;
  const Ints dy = hn::ShiftLeft<subsample_bits>(top) - a.y;
  // Steps are whole samples, so the low bits of the value never change its sign and can be dropped.
  if (!large)
    return {hn::ShiftRight<subsample_bits>(per_column * dx + per_row * dy + hn::Not(owned)), per_column, per_row};

  const Ints fraction = splat(subsamples - 1);
  const Ints columns = hn::ShiftRight<subsample_bits>(dx);
  const Ints rows = hn::ShiftRight<subsample_bits>(dy);
  const Ints wrapped =
      per_column * columns + per_row * rows +
      hn::ShiftRight<subsample_bits>(per_column * (dx & fraction) + per_row * (dy & fraction) + hn::Not(owned));
  // Where 32 bits overflow, the edge is so far away that the whole tile is on one side of it.
  const Floats rough = hn::MulAdd(to_floats(per_column), to_floats(columns), to_floats(per_row) * to_floats(rows));
  const Ints far = select(less(rough, splat(0.0F)), splat(-(1 << 30)), splat(1 << 30));
  return {select(less(hn::Abs(rough), splat(0x1p30F)), wrapped, far), per_column, per_row};
}

/// How far behind a surface a line on it can seem to be: a line strays up to a sample from the centres that it covers.
/// A triangle seen edge-on has a slope without bound, so its own depth or a few samples' width caps that.
HWY_INLINE Floats slack_of(const Triangles& t, const View& view) {
  const Floats depth = hn::Max(hn::Abs(t.b.nearness - t.a.nearness), hn::Abs(t.c.nearness - t.a.nearness));
  const auto width = static_cast<float>(view.supersampling);
  const Floats step =
      hn::MulAdd(hn::Abs(t.a.nearness), splat(view.step_scale * width), splat(view.step_offset * width));
  const Floats slope = (hn::Abs(t.per_column) + hn::Abs(t.per_row)) * splat(1.1F * width);
  return hn::MulAdd(step, splat(0.25F), hn::Min(slope, hn::MulAdd(step, splat(8.0F), depth)));
}

HWY_INLINE void set_edges(Triangles& t, Size tile) {
  const auto& [a, b, c] = std::tie(t.a, t.b, t.c);
  const Ints least_x = hn::Min(hn::Min(a.x, b.x), c.x), most_x = hn::Max(hn::Max(a.x, b.x), c.x);
  const Ints least_y = hn::Min(hn::Min(a.y, b.y), c.y), most_y = hn::Max(hn::Max(a.y, b.y), c.y);
  t.left = hn::Max(sample_after(least_x), splat(0));
  t.top = hn::Max(sample_after(least_y), splat(0));
  t.width = hn::Min(sample_after(most_x), splat(tile.width)) - t.left;
  t.height = hn::Min(sample_after(most_y), splat(tile.height)) - t.top;
  t.active = hn::And(t.active, hn::Min(t.width, t.height) > splat(0));

  const Ints flip = hn::BroadcastSignBit(bits_of(t.area));
  const bool large = any(t.large);
  t.edges[0] = edge_of(a, b, flip, t.left, t.top, large);
  t.edges[1] = edge_of(b, c, flip, t.left, t.top, large);
  t.edges[2] = edge_of(c, a, flip, t.left, t.top, large);
}

HWY_INLINE void set_depth_plane(Triangles& t, const Target& target) {
  const auto& [a, b, c] = std::tie(t.a, t.b, t.c);
  const Floats scale = splat(float{subsamples}) / t.area;
  const Floats to_b = b.nearness - a.nearness, to_c = c.nearness - a.nearness;
  t.per_column = cross(to_b, to_floats(c.y - a.y), to_c, to_floats(b.y - a.y), t.large) * scale;
  t.per_row = cross(to_c, to_floats(b.x - a.x), to_b, to_floats(c.x - a.x), t.large) * scale;
  t.column = to_floats(hn::ShiftLeft<subsample_bits>(t.left) - a.x) * splat(1.0F / subsamples);
  t.row = to_floats(hn::ShiftLeft<subsample_bits>(t.top) - a.y) * splat(1.0F / subsamples);
  t.slack = target.has_strokes() ? slack_of(t, target.view()) : splat(0.0F);
}

}  // namespace diorama::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
