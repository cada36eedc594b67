// Projects the vertices of clusters, drops the primitives that cannot cover a sample, and gathers the rest from several
// clusters until there are enough to fill the lanes.

HWY_BEFORE_NAMESPACE();
namespace diorama::HWY_NAMESPACE {

class Assembler {
 public:
  Assembler(const DrawList& list, Tile& tile) : target_(list, tile) { vertices_[0] = {}; }

  void add(const Draw& draw, std::size_t slot, bool may_clip) {
    if (!draw_ || !shares_batch(draw, *draw_)) {
      finish();
      target_.begin(draw.part->route, draw.part->shape != Shape::triangles);
    }
    draw_ = &draw;
    if (vertex_count_ > pool - Cluster::max_vertices || count_ > batch) draw_batch();

    const int id = draw.part->route == Route::occluder ? 0 : static_cast<int>(slot << primitive_bits);
    if (draw.part->shape == Shape::points) return add_points(draw.part->clusters->vertices(draw.cluster_in(slot)), id);
    const Cluster& cluster = draw.part->clusters->items[draw.cluster_in(slot)];
    const int count_before = count_;
    const Cuts cuts = may_clip || draw.section ? pool_vertices<true>(cluster) : pool_vertices<false>(cluster);
    if (cuts != Cuts::none) {
      add_cut(cluster, id, cuts);
    } else if (draw.part->shape == Shape::triangles) {
      add_triangles(cluster, id);
    } else {
      each_of(chosen(cluster), [&](int i) HWY_ATTR { push(corners_in_pool(cluster, i), id + i); });
    }
    if (count_ != count_before || cuts != Cuts::none) vertex_count_ += Cluster::max_vertices;
  }

  void finish() {
    if (draw_) draw_batch();
    target_.flush();
  }

 private:
  static constexpr int pool = 8 * Cluster::max_vertices;
  static constexpr int batch = 128;
  static constexpr int most_made = 256;  ///< The vertices that cutting makes live past the pool.

  /// What the primitives of a cluster may cross. Those that leave the view's reach may cross the section too.
  enum class Cuts { none, section, reach };
  /// A bit for each primitive of a cluster.
  using Chosen = std::array<std::uint64_t, 2>;
  using Triple = std::array<std::uint16_t, 3>;

  using ByteTag = hn::Repartition<std::uint8_t, FloatTag>;
  using ByteTable = std::array<std::uint8_t, Cluster::max_vertices>;

  static bool shares_batch(const Draw& a, const Draw& b) {
    return &a == &b || (a.part->shape == b.part->shape && a.part->route == b.part->route &&
                        a.part->route != Route::masked && a.hidden_winding == b.hidden_winding);
  }

  /// Vertices as they will be in the pool, with x and y as the bits of integers.
  struct Projected {
    static constexpr int vectors = Cluster::max_vertices / lanes;
    std::array<Vectors, vectors> points;
    std::array<Floats, vectors> heights;
  };

  /// Projects `count` vectors of vertices. Heights are set only if `MayCut`.
  /// Several short loops let the processor overlap more vectors than one long one would.
  template <bool MayCut>
  HWY_INLINE void project(const std::uint32_t* vertices, int count, Projected& out) const {
    auto& [points, heights] = out;
    const Vec3* const positions = draw_->part->positions;
    for (int i = 0; i < count; ++i)
      points[i] = gather([&, first = vertices + i * lanes](int lane) { return positions + first[lane]; });

    const Mat4& m = draw_->screen_from_mesh;
    std::array<Floats, Projected::vectors> scales;
    for (int i = 0; i < count; ++i) scales[i] = splat(1.0F) / transform_row(m, 3, points[i]);

    const Ints left = splat(target_.corner().x * subsamples), top = splat(target_.corner().y * subsamples);
    for (int i = 0; i < count; ++i) {
      const Floats x = transform_row(m, 0, points[i]) * scales[i], y = transform_row(m, 1, points[i]) * scales[i];
      const Floats nearness = transform_row(m, 2, points[i]) * scales[i];
      if constexpr (MayCut) {
        const Mask inside = hn::And(hn::And(less(hn::Abs(x), splat(guard_band)), less(hn::Abs(y), splat(guard_band))),
                                    hn::And(less(splat(0.0F), scales[i]), less(nearness, splat(1.0F))));
        const Floats height = draw_->section ? splat_plane(*draw_->section).at(points[i]) * scales[i] : splat(0.0F);
        heights[i] = select(inside, height, splat(ScreenVertex::out_of_reach));
      }
      points[i] = {from_bits(nearest(x) - left), from_bits(nearest(y) - top), nearness};
    }
  }

  /// Puts the cluster's vertices at the end of the pool.
  template <bool MayCut>
  HWY_INLINE Cuts pool_vertices(const Cluster& cluster) {
    const int count = (cluster.vertex_count + lanes - 1) / lanes;
    Projected projected;
    project<MayCut>(cluster.vertices.data(), count, projected);
    const auto& [points, heights] = projected;
    Ints highest = splat(0);
    ScreenVertex* const out = &vertices_[vertex_count_];
    const hn::Rebind<std::uint8_t, FloatTag> bytes;
    for (int i = 0; i < count; ++i) {
      const Ints x = bits_of(points[i].x), y = bits_of(points[i].y);
      scatter(x, y, bits_of(points[i].z), MayCut ? bits_of(heights[i]) : splat(0), &out[i * lanes]);
      if constexpr (MayCut) highest = hn::Max(highest, bits_of(heights[i]));
      hn::StoreU(hn::DemoteTo(bytes, sample_after(x)), bytes, &columns_[i * lanes]);
      hn::StoreU(hn::DemoteTo(bytes, sample_after(y)), bytes, &rows_[i * lanes]);
    }
    if (!any(highest > splat(0))) return Cuts::none;
    return any(hn::Not(highest < bits_of(splat(ScreenVertex::out_of_reach)))) ? Cuts::reach : Cuts::section;
  }

  static HWY_INLINE hn::Vec<ByteTag> look_up(const ByteTable& table, hn::Vec<ByteTag> index, int limit) {
    const ByteTag bytes;
    const auto quarter = [&](int i) HWY_ATTR {
      return hn::TableLookupBytes(hn::LoadDup128(bytes, &table[16 * i]), index & hn::Set(bytes, 15));
    };
    const auto odd = hn::TestBit(index, hn::Set(bytes, 16));
    const auto value =
        hn::IfThenElse(hn::TestBit(index, hn::Set(bytes, 32)), hn::IfThenElse(odd, quarter(3), quarter(2)),
                       hn::IfThenElse(odd, quarter(1), quarter(0)));
    return hn::Min(value, hn::Set(bytes, static_cast<std::uint8_t>(limit)));
  }

  static HWY_INLINE Triple triple(int a, int b, int c) {
    return {static_cast<std::uint16_t>(a), static_cast<std::uint16_t>(b), static_cast<std::uint16_t>(c)};
  }

  HWY_INLINE Triple corners_in_pool(const Cluster& cluster, int i) const {
    const int base = vertex_count_;
    return triple(base + cluster.corners[0][i], base + cluster.corners[1][i], base + cluster.corners[2][i]);
  }

  HWY_INLINE void push(Triple corners, int id) {
    corners_[count_] = corners;
    ids_[count_++] = id;
  }

  template <class Visit>
  static HWY_INLINE void each_of(const Chosen& chosen, const Visit& visit) {
    for (int word = 0; word < 2; ++word) {
      for (std::uint64_t bits = chosen[word]; bits != 0; bits &= bits - 1) visit(64 * word + std::countr_zero(bits));
    }
  }

  static HWY_INLINE Chosen all_of(const Cluster& cluster) {
    const int count = cluster.primitive_count;
    return {~std::uint64_t{0} >> std::max(64 - count, 0), (std::uint64_t{1} << std::max(count - 64, 0)) - 1};
  }

  /// A triangle covers no sample if its corners all lie between the same two columns, or rows, of sample centres.
  /// That is most triangles of a large mesh, and bytes are enough to tell.
  HWY_INLINE Chosen covering_triangles(const Cluster& cluster) const {
    const ByteTag bytes;
    Chosen chosen{};
    for (int i = 0; i < cluster.primitive_count; i += static_cast<int>(hn::MaxLanes(bytes))) {
      const auto flat = [&](const ByteTable& table, int limit) HWY_ATTR {
        const auto at = [&](int corner)
                            HWY_ATTR { return look_up(table, hn::LoadU(bytes, &cluster.corners[corner][i]), limit); };
        return hn::And(at(0) == at(1), at(0) == at(2));
      };
      const auto empty = hn::Or(flat(columns_, target_.size().width), flat(rows_, target_.size().height));
      chosen[i / 64] |= mask_bits(bytes, hn::Not(empty)) << i % 64;
    }
    return chosen;
  }

  /// An edge is a silhouette where both of its faces lie on the same side of it.
  Chosen silhouettes(const Cluster& cluster) const {
    const ScreenVertex* const vertices = &vertices_[vertex_count_];
    Chosen chosen{};
    for (int first = 0; first < cluster.primitive_count; first += lanes) {
      const auto corner = [&](int i) HWY_ATTR {
        return corners_of([&](int lane) { return vertices + cluster.corners[i][first + lane]; });
      };
      const Corners a = corner(0), b = corner(1);
      const auto side = [&](const Corners& far) HWY_ATTR {
        return less(to_floats(b.x - a.x) * to_floats(far.y - a.y), to_floats(b.y - a.y) * to_floats(far.x - a.x));
      };
      const Mask folded =
          hn::AndNot(hn::Xor(side(corner(2)), side(corner(3))), hn::FirstN(di, cluster.primitive_count - first));
      chosen[first / 64] |= mask_bits(di, folded) << first % 64;
    }
    return chosen;
  }

  /// The primitives of the latest cluster that can show, judged by where their vertices were snapped.
  HWY_INLINE Chosen chosen(const Cluster& cluster) const {
    if (draw_->part->shape == Shape::triangles) return covering_triangles(cluster);
    return draw_->part->shape == Shape::lines ? all_of(cluster) : silhouettes(cluster);
  }

  HWY_INLINE void add_triangles(const Cluster& cluster, int id) {
    const int id_mask = id != 0 ? -1 : 0;
    int count = count_;
    each_of(covering_triangles(cluster), [&](int i) HWY_ATTR {
      corners_[count] = corners_in_pool(cluster, i);
      ids_[count++] = id + (i & id_mask);
    });
    count_ = count;
  }

  HWY_NOINLINE void add_points(std::span<const std::uint32_t> vertices, int id) {
    std::array<std::uint32_t, Clusters::points_each> padded;
    const int total = static_cast<int>(vertices.size());
    if (vertices.size() < padded.size()) {
      padded.fill(vertices[0]);
      std::ranges::copy(vertices, padded.begin());
      vertices = padded;
    }
    Projected projected;
    for (int first = 0; first < total;) {
      const int count = (std::min(total - first, Cluster::max_vertices) + lanes - 1) / lanes;
      project<true>(&vertices[first], count, projected);
      for (int i = 0; i < count; ++i, first += lanes) {
        const Ints number = hn::Iota(di, 0) + splat(first);
        const Vectors& point = projected.points[i];
        draw_points({bits_of(point.x), bits_of(point.y), point.z}, number + splat(id),
                    hn::And(number < splat(total), hn::Not(less(splat(0.0F), projected.heights[i]))),
                    draw_->part->point_size, target_);
      }
    }
  }

  HWY_NOINLINE void add_cut(const Cluster& cluster, int id, Cuts cuts) {
    const ScreenVertex* const vertices = &vertices_[vertex_count_];
    const Shape shape = draw_->part->shape;
    const int corner_count = shape == Shape::triangles ? 3 : 2;
    const bool clips = cuts == Cuts::reach && shape != Shape::silhouettes;
    const auto [x, y] = target_.corner();
    if (clips) {
      clipper_.emplace(*draw_, cluster, vertices, Rect{x, y, x + target_.size().width, y + target_.size().height},
                       1 + target_.view().supersampling);
    }
    each_of(clips ? all_of(cluster) : chosen(cluster), [&](int i) HWY_ATTR {
      if (count_ > batch || made_count_ > most_made - Outline::max_vertices) draw_primitives();
      const int own_id = id != 0 ? id + i : 0;
      const auto corner = [&](int k) -> const ScreenVertex& { return vertices[cluster.corners[k][i]]; };
      const float last = corner(corner_count - 1).height;
      const float highest = std::max({corner(0).height, corner(1).height, last});
      if (shape == Shape::silhouettes &&
          std::max({highest, corner(2).height, corner(3).height}) == ScreenVertex::out_of_reach)
        return;
      if (highest <= 0) {
        push(corners_in_pool(cluster, i), own_id);
      } else if (highest == ScreenVertex::out_of_reach) {
        const Outline outline = clipper_->clip(i);
        add_outline(draw_->section ? cut_at_section(outline) : outline, corner_count, own_id);
      } else if (std::min({corner(0).height, corner(1).height, last}) <= 0) {
        add_outline(cut_at_section({{corner(0), corner(1), corner(2)}, corner_count}), corner_count, own_id);
      }
    });
  }

  HWY_INLINE void add_outline(const Outline& outline, int corner_count, int id) {
    const int first = pool + made_count_;
    std::copy_n(outline.vertices.begin(), outline.count, &vertices_[first]);
    made_count_ += outline.count;
    for (int last = first + corner_count - 1; last < first + outline.count; ++last)
      push(triple(first, last - corner_count + 2, last), id);
  }

  template <class VertexOf>
  static HWY_INLINE Corners corners_of(const VertexOf& vertex_of) {
    const Vectors columns = gather(vertex_of);
    return {bits_of(columns.x), bits_of(columns.y), columns.z};
  }

  HWY_NOINLINE void draw_primitives() {
    std::fill_n(&corners_[count_], lanes, corners_[0]);
    std::array<Triangles, capacity / lanes> triangles;
    std::size_t ready = 0;
    for (int first = 0; first < count_; first += lanes) {
      const auto corner = [&](int i) HWY_ATTR {
        return corners_of([&](int lane) { return &vertices_[corners_[first + lane][i]]; });
      };
      const Mask active = hn::Iota(di, 0) < splat(count_ - first);
      if (draw_->part->shape != Shape::triangles) {
        draw_lines(corner(0), corner(1), load(&ids_[first]), active, target_);
      } else if (triangles[ready].set_corners(corner(0), corner(1), corner(2), active, draw_->hidden_winding)) {
        triangles[ready++].id = load(&ids_[first]);
      }
    }
    draw_triangles(std::span(triangles).first(ready), target_);
    count_ = made_count_ = 0;
  }

  void draw_batch() {
    if (count_ > 0) draw_primitives();
    vertex_count_ = made_count_ = 0;
  }

  static constexpr int capacity = batch + Cluster::max_primitives + lanes;

  alignas(64) std::array<ScreenVertex, pool + most_made> vertices_;
  /// For each vertex of the latest cluster, the first column and row of sample centres at or after it.
  alignas(64) ByteTable columns_, rows_;
  std::array<Triple, capacity> corners_;
  std::array<int, capacity> ids_;
  int vertex_count_ = 0;
  int made_count_ = 0;
  int count_ = 0;
  const Draw* draw_ = nullptr;
  std::optional<Clipper> clipper_;
  Target target_;
};

}  // namespace diorama::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
