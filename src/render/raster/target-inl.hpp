// The depth test: covered samples go into a tile's visibility buffers.

HWY_BEFORE_NAMESPACE();
namespace diorama::HWY_NAMESPACE {

class Target {
 public:
  Target(const DrawList& list, Tile& tile) : list_(list), tile_(tile), has_strokes_(list.has_strokes()) {}

  const View& view() const { return list_.view; }
  Size size() const { return {tile_.rect.width(), tile_.rect.height()}; }
  /// The tile's first sample, counted from the view's origin.
  Point corner() const { return {tile_.rect.left - view().origin().x, tile_.rect.top - view().origin().y}; }
  bool has_strokes() const { return has_strokes_; }

  /// What is queued must have been flushed.
  void begin(Route route, bool strokes) {
    route_ = route;
    strokes_ = strokes;
  }

  /// Whether `cover_run` can be used.
  bool takes_runs() const { return route_ == Route::opaque || route_ == Route::occluder; }

  /// Covers samples that lie side by side, at once.
  template <bool HasStrokes>
  HWY_INLINE void cover_run(int offset, Mask covered, Floats nearness, Floats slack, Ints id) {
    int* const old_nearness = &tile_.opaque.nearness[offset];
    int* const old_id = &tile_.opaque.id[offset];
    // Adding the -1 of a true comparison lets the greater id win a tie.
    const Mask wins = hn::And(covered, bits_of(nearness) > load(old_nearness) + hn::VecFromMask(di, id > load(old_id)));
    store(select(wins, bits_of(nearness), load(old_nearness)), old_nearness);
    store(select(wins, id, load(old_id)), old_id);
    if constexpr (HasStrokes) {
      int* const old = &tile_.stroke_nearness[offset];
      store(select(wins, behind(nearness, slack), load(old)), old);
    }
  }

  /// Covers samples that lie anywhere, by the next flush.
  HWY_INLINE void cover(Ints offset, Mask covered, Floats nearness, Floats slack, Ints id) {
    const int count = queue_.count;
    const Ints order = hn::Compress(hn::Iota(di, 0), covered);
    const auto append = [&](Ints values, Fragments::Column& column) HWY_ATTR {
      store(hn::TableLookupLanes(values, hn::IndicesFromVec(di, order)), &column[count]);
    };
    append(offset, queue_.offset);
    append(bits_of(nearness), queue_.nearness);
    append(id, queue_.id);
    if (has_strokes_) append(behind(nearness, slack), queue_.stroke_nearness);
    queue_.count = count + static_cast<int>(hn::CountTrue(di, covered));
    if (queue_.count >= Fragments::batch) flush();
  }

  HWY_NOINLINE void flush() {
    if (route_ == Route::masked && queue_.count > 0) cut_holes(list_, tile_, queue_);
    if (route_ == Route::blended) {
      for (int i = 0; i < queue_.count; ++i) insert_blended(queue_.offset[i], queue_.nearness[i], queue_.id[i]);
    } else if (strokes_) {
      keep_nearest<true>(tile_.stroke_nearness);
    } else if (has_strokes_) {
      keep_nearest<true>(tile_.opaque.nearness);
    } else {
      keep_nearest<false>(tile_.opaque.nearness);
    }
    queue_.count = 0;
  }

 private:
  static HWY_INLINE Ints behind(Floats nearness, Floats slack) { return hn::Max(bits_of(nearness - slack), splat(0)); }

  static HWY_INLINE std::int64_t rank(int nearness, int id) {
    return std::int64_t{nearness} << 32 | static_cast<std::uint32_t>(id);
  }

  template <bool HasStrokes>
  HWY_INLINE void keep_nearest(const Tile::Plane& rival) {
    constexpr int spare = Tile::max_side;  // A sample in the padding: losers write there, which saves a branch.
    for (int i = 0, count = queue_.count; i < count; ++i) {
      const int offset = queue_.offset[i];
      const int nearness = queue_.nearness[i];
      const int id = queue_.id[i];
      const int wins = -static_cast<int>(rank(nearness, id) > rank(rival[offset], tile_.opaque.id[offset]));
      const int to = spare + ((offset - spare) & wins);
      tile_.opaque.nearness[to] = nearness;
      tile_.opaque.id[to] = id;
      if constexpr (HasStrokes) tile_.stroke_nearness[to] = queue_.stroke_nearness[i];
    }
  }

  void insert_blended(int offset, int nearness, int id) {
    if (nearness < (strokes_ ? tile_.stroke_nearness : tile_.opaque.nearness)[offset]) return;
    for (int i = 0; i < Tile::max_layers && id != 0; ++i) {
      Tile::Layer& layer = (*tile_.blended)[i];
      if (i == tile_.blended_count) {
        tile_.clear(layer.nearness);
        tile_.clear(layer.id);
        ++tile_.blended_count;
      }
      if (rank(nearness, id) < rank(layer.nearness[offset], layer.id[offset])) continue;
      std::swap(nearness, layer.nearness[offset]);
      std::swap(id, layer.id[offset]);
    }
  }

  const DrawList& list_;
  Tile& tile_;
  bool has_strokes_;
  Route route_ = Route::opaque;
  bool strokes_ = false;
  Fragments queue_;
};

}  // namespace diorama::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
