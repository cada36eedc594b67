#include <algorithm>
#include <diorama/geometry/edges.hpp>
#include <diorama/geometry/mesh.hpp>
#include <format>
#include <map>
#include <mutex>

#include "base/try.hpp"
#include "geometry/mesh_cache.hpp"
#include "geometry/scans.hpp"

namespace diorama {

/// What a mesh shares with its copy that has detail levels.
struct MeshContent {
  struct EdgeClusters {
    Clusters creases, smooth;
  };

  Result<> status;
  MeshData data;
  Box bounds;
  std::size_t joint_count = 0;

  mutable std::once_flag clustered;
  mutable Clusters clusters;
  mutable std::mutex edges_mutex;
  mutable std::map<float, EdgeClusters> edges_by_angle;
  mutable std::once_flag outlined, measured;
  mutable std::vector<FaceEdge> face_edges;
  mutable std::vector<Vec2> face_sizes;

  const EdgeClusters& edges(float crease_degrees) const {
    const std::scoped_lock lock(edges_mutex);
    if (const auto found = edges_by_angle.find(crease_degrees); found != edges_by_angle.end()) return found->second;
    const Edges all = extract_edges(data, crease_degrees);
    return edges_by_angle[crease_degrees] = {build_clusters(data.positions, all.features, 2),
                                             build_clusters(data.positions, all.smooth, 4)};
  }
};

namespace {

template <class... Args>
std::unexpected<Error> invalid(std::format_string<Args...> format, Args&&... args) {
  return fail(ErrorKind::invalid_mesh, std::format(format, std::forward<Args>(args)...));
}

Result<> check_lengths(const MeshData& data) {
  const auto check = [&](const auto& attribute, const char* name) -> Result<> {
    if (attribute.empty() || attribute.size() == data.positions.size()) return {};
    return invalid("the mesh has {} positions but {} {}", data.positions.size(), attribute.size(), name);
  };
  DIORAMA_TRY(check(data.normals, "normals"));
  DIORAMA_TRY(check(data.uvs, "UVs"));
  DIORAMA_TRY(check(data.colors, "colours"));
  DIORAMA_TRY(check(data.skin, "joint weights"));
  for (const MorphTarget& target : data.morph_targets) {
    DIORAMA_TRY(check(target.positions, "morph positions"));
    DIORAMA_TRY(check(target.normals, "morph normals"));
    const auto index = static_cast<std::size_t>(&target - data.morph_targets.data());
    if (target.source_target && *target.source_target >= index)
      return invalid("source_target of morph target {} is {}, not an earlier index", index, *target.source_target);
  }
  const auto corners = static_cast<std::size_t>(data.primitive);
  if (corners < 1 || corners > 3) return invalid("the mesh's primitive is not points, lines or triangles");
  if (data.corner_count() % corners != 0) {
    return invalid("the mesh has {} corners, which is not a multiple of {}", data.corner_count(), corners);
  }
  if (std::max(data.positions.size(), data.indices.size()) > Mesh::max_corners) {
    return fail(ErrorKind::limit, std::format("the mesh has over {} vertices or indices", Mesh::max_corners));
  }
  return {};
}

Result<> check_indices(const MeshData& data) {
  const auto count = static_cast<std::uint32_t>(data.positions.size());
  std::atomic<bool> beyond = false;
  parallel_ranges(data.indices.size(), scan_grain, [&](std::size_t begin, std::size_t end) {
    unsigned any = 0;
    for (std::size_t i = begin; i < end; ++i) any |= static_cast<unsigned>(data.indices[i] >= count);
    if (any != 0) beyond = true;
  });
  if (!beyond) return {};
  const std::uint32_t largest = std::ranges::max(data.indices);
  return invalid("index {} of the mesh is {}, out of range for {} vertices",
                 std::ranges::find(data.indices, largest) - data.indices.begin(), largest, data.positions.size());
}

Result<> check_faces(const MeshData& data) {
  const std::size_t triangles = data.primitive == Primitive::triangles ? data.primitive_count() : 0;
  if (!data.faces.empty() && data.faces.size() != triangles)
    return invalid("the mesh has {} triangles but {} face numbers", triangles, data.faces.size());
  const std::uint32_t last = data.faces.empty() ? 0 : std::ranges::max(data.faces);
  if (last >= Mesh::max_faces) return invalid("face number {} of the mesh is not under {}", last, Mesh::max_faces);
  if (!data.face_sizes.empty() && last >= data.face_sizes.size())
    return invalid("face {} of the mesh has no size", last);
  return {};
}

Result<Box> checked_bounds(const Array<Vec3>& positions) {
  if (all_finite(positions))
    return box_round(positions.size(), [&](std::size_t i) -> const Vec3& { return positions[i]; });
  return invalid("position {} of the mesh is not finite",
                 std::ranges::find_if_not(positions, [](Vec3 p) { return is_finite(p); }) - positions.begin());
}

}  // namespace

struct Mesh::State {
  std::shared_ptr<const MeshContent> content;
  std::unique_ptr<const DetailLevels> levels;
};

Mesh::Mesh(Result<MeshData> data) {
  auto content = std::make_shared<MeshContent>();
  content->status = [&]() -> Result<> {
    DIORAMA_TRY(data);
    DIORAMA_TRY(check_lengths(*data));
    DIORAMA_TRY(check_indices(*data));
    DIORAMA_TRY(check_faces(*data));
    const auto bounds = checked_bounds(data->positions);
    DIORAMA_TRY(bounds);
    content->bounds = *bounds;
    content->data = std::move(*data);
    return {};
  }();
  for (const JointWeights& vertex : content->data.skin) {
    content->joint_count = std::max<std::size_t>(content->joint_count, std::ranges::max(vertex.joints) + 1);
  }
  state_ = std::make_shared<State>(State{std::move(content), nullptr});
}

Result<Mesh> Mesh::create(MeshData data) {
  Mesh mesh(std::move(data));
  DIORAMA_TRY(mesh.status());
  return mesh;
}

Result<> Mesh::status() const { return state_ ? state_->content->status : Result<>{}; }

const MeshData& Mesh::data() const {
  static const MeshData none;
  return state_ ? state_->content->data : none;
}

Box Mesh::bounds() const { return state_ ? state_->content->bounds : Box{}; }

const Clusters& MeshCache::clusters(const Mesh& mesh) {
  const MeshContent& content = *mesh.state_->content;
  std::call_once(content.clustered, [&] { content.clusters = build_clusters(content.data, content.bounds); });
  return content.clusters;
}

const Clusters& MeshCache::creases(const Mesh& mesh, float crease_degrees) {
  return mesh.state_->content->edges(crease_degrees).creases;
}

const Clusters& MeshCache::smooth_edges(const Mesh& mesh, float crease_degrees) {
  return mesh.state_->content->edges(crease_degrees).smooth;
}

std::span<const FaceEdge> MeshCache::face_edges(const Mesh& mesh) {
  const MeshContent& content = *mesh.state_->content;
  std::call_once(content.outlined, [&] { content.face_edges = find_face_edges(content.data); });
  return content.face_edges;
}

std::span<const Vec2> MeshCache::face_sizes(const Mesh& mesh) {
  const MeshContent& content = *mesh.state_->content;
  if (!content.data.face_sizes.empty()) return content.data.face_sizes;
  std::call_once(content.measured, [&] { content.face_sizes = measure_faces(content.data); });
  return content.face_sizes;
}

const DetailLevels* MeshCache::levels(const Mesh& mesh) { return mesh.state_->levels.get(); }

Mesh MeshCache::with_levels(Mesh mesh, DetailLevels levels) {
  mesh.state_ = std::make_shared<Mesh::State>(
      Mesh::State{mesh.state_->content, std::make_unique<DetailLevels>(std::move(levels))});
  return mesh;
}

std::size_t MeshCache::joint_count(const Mesh& mesh) { return mesh.state_->content->joint_count; }

}  // namespace diorama
