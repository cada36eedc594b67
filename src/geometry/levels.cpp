#include "geometry/levels.hpp"

#include <meshoptimizer.h>
#include <tbb/task_arena.h>

#include <diorama/geometry/detail.hpp>
#include <numeric>
#include <optional>
#include <utility>

#include "base/parallel.hpp"
#include "geometry/grouping.hpp"
#include "geometry/mesh_cache.hpp"
#include "geometry/simplify.hpp"

namespace diorama {
namespace {

constexpr std::size_t least_primitives = 2048;
/// A level, or a group, is not worth having unless it keeps at most this share of what it was given.
constexpr double worthwhile_share = 0.8;

/// Calls `visit(to's, from's)` for each attribute that drawing reads.
template <class Visit>
void each_attribute(MeshData& to, const MeshData& from, const Visit& visit) {
  visit(to.positions, from.positions);
  visit(to.normals, from.normals);
  visit(to.uvs, from.uvs);
  visit(to.colors, from.colors);
}

void append_vertices(MeshData& to, const MeshData& from, std::span<const std::uint32_t> vertices) {
  each_attribute(to, from, [&](auto& own, const auto& other) {
    if (other.empty()) return;
    own.resize(own.size() + vertices.size());
    std::ranges::transform(vertices, own.end() - std::ssize(vertices), [&](std::uint32_t i) { return other[i]; });
  });
}

/// Slower than sorting along a curve, but fuller clusters repay it in every frame.
Clusters pack_tightly(std::span<const Vec3> positions, std::span<const std::uint32_t> indices) {
  const std::size_t most = meshopt_buildMeshletsBound(indices.size(), Cluster::max_vertices, Cluster::max_primitives);
  Array<meshopt_Meshlet> meshlets(most);
  Array<std::uint32_t> vertices(most * Cluster::max_vertices);
  Array<std::uint8_t> corners(most * Cluster::max_primitives * 3);
  meshlets.resize(meshopt_buildMeshlets(meshlets.data(), vertices.data(), corners.data(), indices.data(),
                                        indices.size(), &positions[0].x, positions.size(), sizeof(Vec3),
                                        Cluster::max_vertices, Cluster::max_primitives, 0));
  Clusters clusters;
  for (const meshopt_Meshlet& meshlet : meshlets) {
    Cluster& cluster = clusters.items.emplace_back(Cluster{});
    cluster.vertex_count = static_cast<std::uint16_t>(meshlet.vertex_count);
    cluster.primitive_count = static_cast<std::uint16_t>(meshlet.triangle_count);
    cluster.vertices.fill(vertices[meshlet.vertex_offset]);
    std::copy_n(&vertices[meshlet.vertex_offset], meshlet.vertex_count, cluster.vertices.begin());
    for (std::size_t i = 0; i < std::size_t{3} * meshlet.triangle_count; ++i)
      cluster.corners[i % 3][i / 3] = corners[meshlet.triangle_offset + i];
  }
  return clusters;
}

/// Whether colours change across triangles, or from most triangles to the next, and not only between regions.
bool is_painted(const MeshData& mesh) {
  if (mesh.colors.empty() || mesh.primitive != Primitive::triangles) return false;
  if (mesh.positions.size() > mesh.primitive_count() * 3 / 2) return true;
  for (std::size_t i = 0; i < mesh.corner_count(); ++i) {
    if (mesh.colors[mesh.vertex_at(i)] != mesh.colors[mesh.vertex_at(i - i % 3)]) return true;
  }
  return false;
}

class LevelBuilder {
 public:
  LevelBuilder(const Mesh& mesh, std::stop_token stop)
      : mesh_(mesh.data()), own_(MeshCache::clusters(mesh)), stop_(std::move(stop)) {
    levels_.own_count = static_cast<std::uint32_t>(own_.size());
    levels_.clusters.corner_count = own_.corner_count;
    levels_.tiers.emplace_back();
    open_.resize(own_.size());
    std::iota(open_.begin(), open_.end(), 0U);
  }

  /// Nothing if it was stopped, or if the mesh cannot be simplified.
  std::optional<DetailLevels> build() && {
    while (open_.size() > 4) {
      const auto before = static_cast<double>(open_.size());
      add_level();
      if (stop_.stop_requested()) return std::nullopt;
      if (static_cast<double>(open_.size()) > before * worthwhile_share) break;
    }
    if (levels_.groups.empty()) return std::nullopt;
    add_group(open_, 0);
    while (levels_.tiers.back().size() > DetailLevels::fan) add_tier();
    return std::move(levels_);
  }

 private:
  /// What a group was simplified into.
  struct Made {
    MeshData vertices;
    Clusters clusters;
    DetailLevels::Stray stray;
    float drift = 0;  ///< The errors of all its simplifications together.
  };

  struct Member {
    const MeshData& vertices;
    const Clusters& clusters;
    std::uint32_t index;
  };

  Member member(std::uint32_t number) const {
    if (number < levels_.own_count) return {mesh_, own_, number};
    return {levels_.vertices, levels_.clusters, number - levels_.own_count};
  }

  std::vector<std::vector<std::uint32_t>> group_open_clusters() const {
    Grouping grouping(open_.size());
    for (const std::uint32_t number : open_) {
      if (stop_.stop_requested()) return {};
      const auto [vertices, clusters, i] = member(number);
      const auto& center = clusters.bounds.center;
      grouping.add({center[0][i], center[1][i], center[2][i]}, vertices.positions,
                   clusters.are_points() ? std::span<const std::uint32_t>{} : clusters.vertices(i));
    }
    while (grouping.merge()) {
      if (stop_.stop_requested()) return {};
    }
    auto groups = grouping.groups();
    for (auto& group : groups) {
      for (std::uint32_t& cluster : group) cluster = open_[cluster];
    }
    return groups;
  }

  /// The clusters as a mesh of their own: the simplifier's set-up takes as long as its vertices are many.
  MeshData patch_of(std::span<const std::uint32_t> numbers) const {
    MeshData patch;
    for (const std::uint32_t number : numbers) {
      const auto [vertices, clusters, index] = member(number);
      const auto base = static_cast<std::uint32_t>(patch.positions.size());
      append_vertices(patch, vertices, clusters.vertices(index));
      if (clusters.are_points()) continue;
      const Cluster& cluster = clusters.items[index];
      for (int i = 0; i < cluster.primitive_count; ++i) {
        for (int corner = 0; corner < 3; ++corner) patch.indices.push_back(base + cluster.corners[corner][i]);
      }
    }
    return patch;
  }

  std::optional<Made> simplify(std::span<const std::uint32_t> numbers) const {
    Made made;
    for (const std::uint32_t number : numbers) {
      if (number < levels_.own_count) continue;
      const std::uint32_t source = levels_.lineages[number - levels_.own_count].made_by;
      made.drift = std::max(made.drift, drifts_[source]);
      made.stray.error = std::max(made.stray.error, levels_.tiers[0][source].error);
    }
    const MeshData patch = patch_of(numbers);
    const bool points = own_.are_points();
    auto [indices, error, grain] =
        points ? simplify_points(patch.positions, made.stray.error) : simplify_triangles(patch, painted_);
    if (indices.empty() ||
        static_cast<double>(indices.size()) > static_cast<double>(patch.corner_count()) * worthwhile_share)
      return std::nullopt;

    made.drift += error;
    made.stray.error = std::max({made.stray.error, made.drift, grain});
    for (const Vec3& position : patch.positions) made.stray.box.add(position);

    if (points) {
      const std::uint32_t last = indices.back();
      indices.resize((indices.size() + Clusters::points_each - 1) / Clusters::points_each * Clusters::points_each,
                     last);
    }
    made.clusters = points ? build_clusters(patch.positions, indices, 1) : pack_tightly(patch.positions, indices);
    keep_used_vertices(patch, made);
    return made;
  }

  /// Gives the clusters vertices of their own, in the order of drawing.
  static void keep_used_vertices(const MeshData& patch, Made& made) {
    constexpr std::uint32_t unused = ~0U;
    Array<std::uint32_t> places(patch.positions.size(), unused);
    Array<std::uint32_t> used;
    each_vertex(made.clusters, [&](std::uint32_t& vertex) {
      if (places[vertex] == unused) {
        places[vertex] = static_cast<std::uint32_t>(used.size());
        used.push_back(vertex);
      }
      vertex = places[vertex];
    });
    append_vertices(made.vertices, patch, used);
  }

  template <class Visit>
  static void each_vertex(Clusters& clusters, const Visit& visit) {
    if (clusters.are_points()) std::ranges::for_each(clusters.order, visit);
    for (Cluster& cluster : clusters.items) std::ranges::for_each(cluster.vertices, visit);
  }

  void add_group(std::span<const std::uint32_t> numbers, std::size_t made_count) {
    const auto group = static_cast<std::uint32_t>(levels_.groups.size());
    const auto count = [](std::size_t size) { return static_cast<std::uint32_t>(size); };
    levels_.groups.push_back(
        {count(levels_.members.size()), count(numbers.size()), count(levels_.lineages.size()), count(made_count)});
    levels_.members.insert(levels_.members.end(), numbers.begin(), numbers.end());
    for (const std::uint32_t number : numbers) {
      if (number >= levels_.own_count) levels_.lineages[number - levels_.own_count].member_of = group;
    }
    levels_.lineages.resize(levels_.lineages.size() + made_count, {.made_by = group, .member_of = 0});
  }

  void add_clusters(Made made) {
    const auto append = [](auto& own, const auto& other) { own.insert(own.end(), other.begin(), other.end()); };
    const auto base = static_cast<std::uint32_t>(levels_.vertices.positions.size());
    each_vertex(made.clusters, [&](std::uint32_t& vertex) { vertex += base; });
    each_attribute(levels_.vertices, made.vertices, append);
    for (std::size_t i = 0; i < made.clusters.size(); ++i)
      open_.push_back(static_cast<std::uint32_t>(levels_.own_count + levels_.clusters.size() + i));
    append(levels_.clusters.items, made.clusters.items);
    if (own_.are_points()) append(levels_.clusters.order, made.clusters.order);
    levels_.tiers[0].push_back(made.stray);
    drifts_.push_back(made.drift);
  }

  void add_level() {
    const auto groups = group_open_clusters();
    open_.clear();
    std::vector<std::optional<Made>> results(groups.size());
    parallel_for(groups.size(), [&](std::size_t i) {
      if (!stop_.stop_requested()) results[i] = simplify(groups[i]);
    });
    for (std::size_t i = 0; i < groups.size(); ++i) {
      if (stop_.stop_requested()) return;
      if (!results[i]) {
        open_.insert(open_.end(), groups[i].begin(), groups[i].end());
        continue;
      }
      add_group(groups[i], results[i]->clusters.size());
      add_clusters(std::move(*results[i]));
    }
    levels_.clusters.bounds.fit(levels_.clusters, levels_.vertices.positions);
  }

  void add_tier() {
    const std::vector<DetailLevels::Stray>& below = levels_.tiers.back();
    std::vector<DetailLevels::Stray> tier((below.size() + DetailLevels::fan - 1) / DetailLevels::fan);
    for (std::size_t i = 0; i < below.size(); ++i) {
      DetailLevels::Stray& above = tier[i / DetailLevels::fan];
      above.box.add(below[i].box);
      above.error = std::max(above.error, below[i].error);
    }
    levels_.tiers.push_back(std::move(tier));
  }

  const MeshData& mesh_;
  const Clusters& own_;
  std::stop_token stop_;
  bool painted_ = is_painted(mesh_);
  DetailLevels levels_;
  std::vector<float> drifts_;        ///< Of each group.
  std::vector<std::uint32_t> open_;  ///< The clusters that are in no group yet. Together they are the whole mesh.
};

}  // namespace

Mesh with_detail_levels(const Mesh& mesh, const std::stop_token& stop) try {
  const MeshData& data = mesh.data();
  if (data.primitive == Primitive::lines || data.primitive_count() < least_primitives || has_detail_levels(mesh) ||
      stop.stop_requested())
    return mesh;
  LevelBuilder builder(mesh, stop);
  tbb::task_arena spare_threads(tbb::this_task_arena::max_concurrency(), 1, tbb::task_arena::priority::low);
  auto levels = spare_threads.execute([&] { return std::move(builder).build(); });
  return levels ? MeshCache::with_levels(mesh, std::move(*levels)) : mesh;
} catch (const std::bad_alloc&) {
  return mesh;
}

bool has_detail_levels(const Mesh& mesh) { return !mesh.empty() && MeshCache::levels(mesh) != nullptr; }

}  // namespace diorama
