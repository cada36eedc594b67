#include "geometry/clusters.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/parallel.hpp"
#include "geometry/scans.hpp"

namespace diorama {
namespace {

struct Source {
  std::span<const Vec3> positions;
  std::span<const std::uint32_t> indices;  ///< Empty: the vertices in order.
  int corner_count;
  std::size_t count;
  Box bounds;

  std::uint32_t vertex(std::size_t primitive, int corner) const {
    const std::size_t place = primitive * corner_count + corner;
    return indices.empty() ? static_cast<std::uint32_t>(place) : indices[place];
  }
  const Vec3& place_of(std::size_t primitive) const { return positions[vertex(primitive, 0)]; }
};

/// Runs of this many primitives are sorted and packed by themselves, each within one thread's cache.
constexpr std::size_t run_length = 1 << 15;

/// Whether neighbours in the file lie so far apart that whole runs would be spread thinly over the mesh.
bool is_scattered(const Source& source) {
  constexpr std::size_t probes = 256;
  constexpr std::size_t probe_length = 64;
  if (source.count <= run_length) return false;
  float spread = 0;
  for (std::size_t probe = 0; probe < probes; ++probe) {
    Box box;
    for (std::size_t i = 0; i < probe_length; ++i) box.add(source.place_of(source.count / probes * probe + i));
    spread += glm::length(box.size()) / probes;
  }
  return spread > glm::length(source.bounds.size()) / 8;
}

constexpr std::size_t longest_chain = 4;

/// How many primitives can be sorted as one: the most that nearly always come as a chain in which each
/// touches the one before. Grids and strips do, and then sort in a fraction of the time.
std::size_t chain_length(const Source& source) {
  constexpr std::size_t probes = 128;
  if (source.corner_count == 1 || source.count < probes * longest_chain) return 1;
  const auto touches_last = [&](std::size_t primitive) {
    for (int i = 0; i < source.corner_count * source.corner_count; ++i) {
      if (source.vertex(primitive, i / source.corner_count) == source.vertex(primitive - 1, i % source.corner_count))
        return true;
    }
    return false;
  };
  for (std::size_t length = longest_chain; length > 1; length /= 2) {
    std::size_t breaks = 0;
    for (std::size_t probe = 0; probe < probes; ++probe) {
      // A prime stride cannot fall in step with the rows of a grid.
      const std::size_t first = probe * 2'654'435'761 % (source.count / length) * length;
      for (std::size_t i = 1; i < length; ++i) breaks += touches_last(first + i) ? 0 : 1;
    }
    if (breaks <= probes / 32) return length;
  }
  return 1;
}

/// Each number of seven bits, with two zero bits after each bit.
constexpr auto spread_bits = [] {
  std::array<std::uint32_t, 128> table{};
  for (std::uint32_t i = 1; i < table.size(); ++i) table[i] = table[i / 2] << 3 | i % 2;
  return table;
}();

/// Numbers the cells of a grid over a box along a Morton curve.
class MortonGrid {
 public:
  MortonGrid(const Box& box, int bits_per_axis) : half_low_(box.min * 0.5F) {
    const Vec3 half_size = box.max * 0.5F - half_low_;  // Halves cannot overflow.
    scale_ =
        (static_cast<float>(1 << bits_per_axis) - 0.01F) / std::max({half_size.x, half_size.y, half_size.z, 1e-30F});
  }

  std::uint32_t operator()(Vec3 point) const {
    const glm::uvec3 cell = glm::ivec3((point * 0.5F - half_low_) * scale_);
    return spread_bits[cell.x] | spread_bits[cell.y] << 1 | spread_bits[cell.z] << 2;
  }

 private:
  Vec3 half_low_;
  float scale_;
};

/// A stable counting sort: calls `put(place, i)` for each i below `count`.
template <int KeyBits, class KeyOf, class Put>
void sort_by_key(std::size_t count, const KeyOf& key_of, const Put& put) {
  Array<std::uint32_t> starts(1 << KeyBits, 0);
  for (std::uint32_t i = 0; i < count; ++i) ++starts[key_of(i)];
  std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
  for (std::uint32_t i = 0; i < count; ++i) put(starts[key_of(i)]++, i);
}

/// Orders all the primitives just finely enough that each run is compact.
void sort_coarsely(const Source& source, std::span<std::uint32_t> order) {
  const MortonGrid cell_of(source.bounds, 4);
  Array<std::uint16_t> cells(source.count);
  parallel_ranges(source.count, run_length, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) cells[i] = static_cast<std::uint16_t>(cell_of(source.place_of(i)));
  });
  sort_by_key<12>(
      source.count, [&](std::uint32_t i) { return cells[i]; },
      [&](std::uint32_t place, std::uint32_t i) { order[place] = i; });
}

/// Sorts whole chains by their first primitives. What is left over stays at the end.
void sort_run(const Source& source, std::span<std::uint32_t> run, std::size_t chain) {
  struct Keyed {
    std::uint32_t cell, primitive;
  };
  const std::size_t count = run.size() / chain;
  Array<Vec3> places(count);
  // This loop does nothing else, so that many of its cache misses overlap.
  for (std::size_t i = 0; i < count; ++i) places[i] = source.place_of(run[i * chain]);
  const MortonGrid cell_of(box_round(count, [&](std::size_t i) -> const Vec3& { return places[i]; }), 7);
  Array<Keyed> keyed(count);
  for (std::size_t i = 0; i < count; ++i) keyed[i] = {cell_of(places[i]), run[i * chain]};
  Array<Keyed> half_sorted(count);
  sort_by_key<11>(
      count, [&](std::uint32_t i) { return keyed[i].cell % 2048; },
      [&](std::uint32_t place, std::uint32_t i) { half_sorted[place] = keyed[i]; });
  sort_by_key<10>(
      count, [&](std::uint32_t i) { return half_sorted[i].cell / 2048; },
      [&](std::uint32_t place, std::uint32_t i) { run[place * chain] = half_sorted[i].primitive; });
  for (std::size_t i = 0; chain > 1 && i < count; ++i)
    std::iota(&run[i * chain], &run[i * chain] + chain, run[i * chain]);
}

Box box_of(std::span<const Vec3> positions, std::span<const std::uint32_t> vertices) {
  return box_round(vertices.size(), [&](std::size_t i) -> const Vec3& { return positions[vertices[i]]; });
}

/// Fills clusters with the primitives from `begin` to `end`, starting a new one whenever the next might not fit.
template <int CornerCount>
Array<Cluster> pack(const Source& shared, std::span<const std::uint32_t> order, std::size_t begin, std::size_t end) {
  // Where each vertex was last put, and in which cluster. A collision only costs a repeated vertex.
  std::array<std::uint64_t, 1024> seen{};
  std::array<std::uint8_t, 1024> places{};
  Source source = shared;  // A copy that the bytes written below cannot alias.
  source.corner_count = CornerCount;
  Array<Cluster> clusters;
  clusters.reserve((end - begin) / 48 + 1);

  for (std::size_t next = begin; next < end;) {
    Cluster& cluster = clusters.emplace_back();
    cluster.corners = {};
    const std::uint64_t stamp = std::uint64_t{clusters.size()} << 32;
    std::uint32_t vertices = 0;
    std::uint32_t primitives = 0;
    cluster.first = static_cast<std::uint32_t>(next);
    for (; next < end && primitives < Cluster::max_primitives && vertices + CornerCount <= Cluster::max_vertices;
         ++next, ++primitives) {
      const std::uint32_t primitive = order[next];
      if (!source.indices.empty())
        __builtin_prefetch(&source.indices[std::size_t{order[std::min(next + 32, end - 1)]} * CornerCount]);
      for (int corner = 0; corner < CornerCount; ++corner) {
        const std::uint32_t vertex = source.vertex(primitive, corner);
        const std::uint32_t slot = vertex * 0x9e3779b1U >> 22;
        // Whether a vertex is new cannot be foreseen, so this takes no branch.
        const std::uint32_t is_new = std::exchange(seen[slot], stamp | vertex) != (stamp | vertex) ? 1 : 0;
        const auto place = static_cast<std::uint8_t>(places[slot] ^ ((places[slot] ^ vertices) & -is_new));
        cluster.corners[corner][primitives] = places[slot] = place;
        cluster.vertices[vertices] = vertex;
        vertices += is_new;
      }
    }
    std::fill(cluster.vertices.begin() + vertices, cluster.vertices.end(), cluster.vertices[0]);
    cluster.vertex_count = static_cast<std::uint16_t>(vertices);
    cluster.primitive_count = static_cast<std::uint16_t>(primitives);
  }
  return clusters;
}

/// The clusters of one run.
struct PackedRun {
  Array<Cluster> items;
  std::vector<Box> boxes;  ///< Found while the run's vertices are still in the cache.
  std::size_t first = 0;   ///< How many clusters earlier runs have.

  PackedRun() = default;
  PackedRun(const Source& source, Clusters& clusters, std::size_t begin, std::size_t end) {
    constexpr std::array packers{pack<2>, pack<3>, pack<4>};
    if (clusters.are_points()) {
      for (std::size_t i = begin; i < end; ++i) clusters.order[i] = source.vertex(clusters.order[i], 0);
      for (std::size_t i = begin; i < end; i += Clusters::points_each)
        boxes.push_back(box_of(source.positions, clusters.vertices(i / Clusters::points_each)));
      return;
    }
    items = packers[source.corner_count - 2](source, clusters.order, begin, end);
    for (const Cluster& item : items)
      boxes.push_back(box_of(source.positions, std::span(item.vertices).first(item.vertex_count)));
  }
};

void append_runs(std::span<PackedRun> runs, Clusters& clusters) {
  std::size_t count = clusters.bounds.center[0].size();
  for (PackedRun& run : runs) run.first = std::exchange(count, count + run.boxes.size());
  if (!clusters.are_points()) clusters.items.resize(count);
  clusters.bounds.resize(count);
  parallel_for(runs.size(), [&](std::size_t i) {
    const auto& [items, boxes, first] = runs[i];
    if (!items.empty()) std::ranges::copy(items, &clusters.items[first]);
    for (std::size_t k = 0; k < boxes.size(); ++k) clusters.bounds.set(first + k, boxes[k]);
  });
}

Clusters build(const Source& source) {
  Clusters clusters;
  clusters.corner_count = source.corner_count;
  clusters.order.resize(source.count);
  const std::size_t chain = chain_length(source);
  const bool scattered = chain < longest_chain && is_scattered(source);
  if (scattered) sort_coarsely(source, clusters.order);

  // A few runs at a time, since memory that is used again is much quicker to fill than new pages.
  const std::size_t wave = source.count > run_length ? 4 * thread_count() * run_length : run_length;
  for (std::size_t first = 0; first < source.count; first += wave) {
    const std::size_t count = std::min(wave, source.count - first);
    std::vector<PackedRun> runs((count + run_length - 1) / run_length);
    parallel_ranges(count, run_length, [&](std::size_t begin, std::size_t end) {
      const auto run = std::span(clusters.order).subspan(first + begin, end - begin);
      if (!scattered) std::iota(run.begin(), run.end(), first + begin);
      if (run.size() > Cluster::max_primitives) sort_run(source, run, scattered ? 1 : chain);
      runs[begin / run_length] = PackedRun(source, clusters, first + begin, first + end);
    });
    if (first == 0 && count < source.count)
      clusters.items.reserve(runs[0].items.size() * (source.count / run_length + 1) * 3 / 2);
    append_runs(runs, clusters);
  }
  clusters.bounds.fit_whole();
  return clusters;
}

}  // namespace

void ClusterBounds::resize(std::size_t count) {
  for (int axis = 0; axis < 3; ++axis) {
    center[axis].resize(count);
    half_size[axis].resize(count);
  }
}

void ClusterBounds::set(std::size_t cluster, const Box& box) {
  const Vec3 middle = box.center();
  for (int axis = 0; axis < 3; ++axis) {
    center[axis][cluster] = middle[axis];
    half_size[axis][cluster] = std::max(box.max[axis] - middle[axis], middle[axis] - box.min[axis]);
  }
}

void ClusterBounds::fit_whole() {
  for (int axis = 0; axis < 3; ++axis) {
    float low = Box{}.min[axis], high = Box{}.max[axis];
    for (std::size_t i = 0; i < center[axis].size(); ++i) {
      low = std::min(low, center[axis][i] - half_size[axis][i]);
      high = std::max(high, center[axis][i] + half_size[axis][i]);
    }
    whole.min[axis] = low;
    whole.max[axis] = high;
  }
}

void ClusterBounds::fit(const Clusters& clusters, std::span<const Vec3> positions) {
  resize(clusters.size());
  parallel_ranges(clusters.size(), 512, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) set(i, box_of(positions, clusters.vertices(i)));
  });
  fit_whole();
}

Clusters build_clusters(const MeshData& mesh, const Box& bounds) {
  return build({mesh.positions, mesh.indices, static_cast<int>(mesh.primitive), mesh.primitive_count(), bounds});
}

Clusters build_clusters(std::span<const Vec3> positions, std::span<const std::uint32_t> indices, int corner_count) {
  Box bounds;
  for (const Vec3& position : positions) bounds.add(position);
  return build({positions, indices, corner_count, indices.size() / corner_count, bounds});
}

}  // namespace diorama
