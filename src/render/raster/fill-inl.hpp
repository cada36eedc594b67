// Finds the samples that triangles cover, in one of three ways by their size. All three give the same result.

HWY_BEFORE_NAMESPACE();
namespace diorama::HWY_NAMESPACE {

/// For each lane, which of the first Side x Side samples of the box are covered, as bit 4 * row + column.
template <int Side>
HWY_INLINE Ints coverage_of(const Triangles& t) {
  Ints missed = splat(0);
  std::array starts{t.edges[0].value, t.edges[1].value, t.edges[2].value};
  int all = 0;
  for (int row = 0; row < Side; ++row) {
    std::array values = starts;
    for (int column = 0; column < Side; ++column) {
      const int bit = 1 << (4 * row + column);
      missed |= hn::BroadcastSignBit(values[0] | values[1] | values[2]) & splat(bit);
      all |= bit;
      for (int i = 0; i < 3; ++i) values[i] += t.edges[i].per_column;
    }
    for (int i = 0; i < 3; ++i) starts[i] += t.edges[i].per_row;
  }
  return missed ^ splat(all);
}

/// Fills the triangles of all the lanes together, a covered sample of each at a time.
HWY_INLINE void fill_tiny(const Triangles& t, Target& target) {
  for (Ints coverage = t.coverage; any(coverage != splat(0));) {
    const Ints lowest = coverage & hn::Neg(coverage);
    const Ints bit = hn::ShiftRight<23>(bits_of(to_floats(lowest))) - splat(127);
    const Ints column = bit & splat(3), row = hn::ShiftRight<2>(bit);
    const Floats nearness = hn::MulAdd(t.per_column, t.column + to_floats(column),
                                       hn::MulAdd(t.per_row, t.row + to_floats(row), t.a.nearness));
    target.cover((t.top + row) * splat(Tile::stride) + t.left + column, coverage != splat(0), nearness, t.slack, t.id);
    coverage ^= lowest;
  }
}

/// Fills the triangle of one lane by testing its whole box, with neighbouring samples in the lanes.
template <class Cover>
HWY_INLINE void fill_box(const Triangles& t, int lane, const Cover& cover) {
  const auto all = [&](const auto& vector) HWY_ATTR { return splat(lane_of(vector, lane)); };
  const Floats per_column = all(t.per_column), per_row = all(t.per_row), base = all(t.a.nearness), slack = all(t.slack);
  const Ints id = all(t.id);
  const int width = lane_of(t.width, lane);
  const int height = lane_of(t.height, lane);
  const std::array down{all(t.edges[0].per_row), all(t.edges[1].per_row), all(t.edges[2].per_row)};

  for (int first = 0; first < width; first += lanes) {
    const Ints column = hn::Iota(di, 0) + splat(first);
    const Floats across = all(t.column) + to_floats(column);
    std::array<Ints, 3> values;
    for (int i = 0; i < 3; ++i) values[i] = all(t.edges[i].value) + all(t.edges[i].per_column) * column;
    int offset = lane_of(t.top, lane) * Tile::stride + lane_of(t.left, lane) + first;
    Floats row = all(t.row);
    for (const int end = offset + height * Tile::stride; offset < end; offset += Tile::stride) {
      const Mask covered = (values[0] | values[1] | values[2]) > splat(-1);
      cover(offset, covered, hn::MulAdd(per_column, across, hn::MulAdd(per_row, row, base)), slack, id);
      for (int i = 0; i < 3; ++i) values[i] += down[i];
      row += splat(1.0F);
    }
  }
}

/// The columns from `start` up to `end`, in a row of each lane.
struct Spans {
  Ints start, end;
};

/// Narrows spans to the inside of an edge that has `value` at column 0. A float finds the nearest column to the edge,
/// and the exact value there says on which side that column lies.
HWY_INLINE void narrow(Spans& spans, Ints value, int per_column) {
  if (per_column == 0) {
    spans.end = hn::IfThenZeroElse(value < splat(0), spans.end);
    return;
  }
  const Ints column =
      nearest(clamp(to_floats(value) * splat(-1.0F / static_cast<float>(per_column)), 0, Tile::max_side));
  const Ints outside = hn::BroadcastSignBit(value + column * splat(per_column));
  if (per_column > 0) spans.start = hn::Max(spans.start, column - outside);
  if (per_column < 0) spans.end = hn::Min(spans.end, column + outside + splat(1));
}

/// Fills the triangle of one lane by its spans, with rows in the lanes. The box of a long thin triangle, of which CAD
/// parts are made, holds hundreds of times the samples that it covers.
template <class Cover>
HWY_INLINE void fill_spans(const Triangles& t, int lane, Target& target, const Cover& cover) {
  const auto all = [&](const auto& vector) HWY_ATTR { return splat(lane_of(vector, lane)); };
  const Floats per_column = all(t.per_column), slack = all(t.slack);
  const Ints id = all(t.id);
  const int corner = lane_of(t.top, lane) * Tile::stride + lane_of(t.left, lane);
  for (int first = 0; first < lane_of(t.height, lane); first += lanes) {
    const Ints row = hn::Iota(di, 0) + splat(first);
    Spans spans{splat(0), hn::IfThenElseZero(row < all(t.height), all(t.width))};
    for (const Triangles::Edge& edge : t.edges)
      narrow(spans, all(edge.value) + all(edge.per_row) * row, lane_of(edge.per_column, lane));
    const Floats row_nearness = hn::MulAdd(all(t.per_row), all(t.row) + to_floats(row), all(t.a.nearness));

    if (!any(spans.end - spans.start > splat(2))) {
      for (Ints column = spans.start; any(column < spans.end); column += splat(1)) {
        target.cover(splat(corner) + row * splat(Tile::stride) + column, column < spans.end,
                     hn::MulAdd(per_column, all(t.column) + to_floats(column), row_nearness), slack, id);
      }
      continue;
    }
    for (std::uint64_t rows = mask_bits(di, spans.start < spans.end); rows != 0; rows &= rows - 1) {
      const int i = std::countr_zero(rows);
      const int end = lane_of(spans.end, i);
      for (int start = lane_of(spans.start, i); start < end; start += lanes) {
        const Ints column = hn::Iota(di, 0) + splat(start);
        cover(corner + (first + i) * Tile::stride + start, column < splat(end),
              hn::MulAdd(per_column, all(t.column) + to_floats(column), splat(lane_of(row_nearness, i))), slack, id);
      }
    }
  }
}

HWY_NOINLINE inline void fill_each(const Triangles& t, std::uint64_t chosen, Target& target) {
  const auto fill = [&](const auto& cover) HWY_ATTR {
    for (; chosen != 0; chosen &= chosen - 1) {
      const int lane = std::countr_zero(chosen);
      const int vectors = (lane_of(t.width, lane) + lanes - 1) / lanes * lane_of(t.height, lane);
      vectors <= 32 ? fill_box(t, lane, cover) : fill_spans(t, lane, target, cover);
    }
  };
  if (!target.takes_runs()) {
    fill([&](int offset, Mask covered, Floats nearness, Floats slack, Ints id) HWY_ATTR {
      if (any(covered)) target.cover(hn::Iota(di, 0) + splat(offset), covered, nearness, slack, id);
    });
  } else if (target.has_strokes()) {
    fill([&](auto... run) HWY_ATTR { target.cover_run<true>(run...); });
  } else {
    fill([&](auto... run) HWY_ATTR { target.cover_run<false>(run...); });
  }
}

/// The corners and ids must have been set.
HWY_INLINE void draw_triangles(std::span<Triangles> batch, Target& target) {
  for (Triangles& t : batch) set_edges(t, target.size());
  for (Triangles& t : batch) set_depth_plane(t, target);
  for (Triangles& t : batch) {
    const Ints side = hn::IfThenElseZero(t.active, hn::Max(t.width, t.height));
    const Mask tiny = hn::And(t.active, side < splat(5));
    t.active = hn::AndNot(tiny, t.active);
    t.coverage = hn::IfThenElseZero(tiny, any(hn::And(tiny, side > splat(2))) ? coverage_of<4>(t) : coverage_of<2>(t));
  }
  for (const Triangles& t : batch) {
    fill_tiny(t, target);
    if (any(t.active)) fill_each(t, mask_bits(di, t.active), target);
  }
}

}  // namespace diorama::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
