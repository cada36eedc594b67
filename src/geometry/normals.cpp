#include <algorithm>
#include <diorama/geometry/normals.hpp>
#include <optional>

#include "base/parallel.hpp"
#include "geometry/topology.hpp"

namespace diorama {
namespace {

/// A unit normal for each triangle, and the weight of each corner, which grows with its angle.
struct FaceNormals {
  Array<Vec3> normals;
  Array<float> weights;

  explicit FaceNormals(const MeshData& mesh) : normals(mesh.primitive_count()), weights(mesh.corner_count()) {
    parallel_ranges(normals.size(), 1 << 12, [&](std::size_t begin, std::size_t end) {
      for (std::size_t face = begin; face < end; ++face) {
        const auto at = [&](std::size_t corner) { return mesh.positions[mesh.vertex_at(3 * face + corner)]; };
        const std::array sides{unit(at(1) - at(0)), unit(at(2) - at(1)), unit(at(0) - at(2))};
        normals[face] = unit(glm::cross(sides[0], sides[1]));
        for (std::size_t i = 0; i < 3; ++i) {
          weights[3 * face + i] = std::acos(std::clamp(-glm::dot(sides[i], sides[(i + 2) % 3]), -1.0F, 1.0F));
        }
      }
    });
  }
};

/// The mean normal round a vertex, if its faces are so close to that that no two can meet at a crease.
std::optional<Vec3> common_normal(std::span<const std::uint32_t> fan, const FaceNormals& faces, float crease_cosine) {
  Vec3 sum{0};
  for (const std::uint32_t corner : fan) sum += faces.normals[corner / 3] * faces.weights[corner];
  const Vec3 mean = unit(sum);
  float least = 1;
  for (const std::uint32_t corner : fan) least = std::min(least, glm::dot(mean, faces.normals[corner / 3]));
  const bool is_smooth = least > 0 && 2 * least * least - 1 > std::max(crease_cosine, 0.0F);
  return is_smooth ? std::optional(mean) : std::nullopt;
}

/// Sets the normal of each corner round one vertex to the mean of the faces there that lie close to its own.
void smooth_fan(std::span<const std::uint32_t> fan, const FaceNormals& faces, float crease_cosine,
                Array<Vec3>& normals) {
  if (const auto common = common_normal(fan, faces, crease_cosine)) {
    for (const std::uint32_t corner : fan) normals[corner] = *common;
    return;
  }
  // The tip of a fine cone has thousands of faces; an even spread of them gives the same mean.
  const std::size_t step = fan.size() / 64 + 1;
  for (const std::uint32_t corner : fan) {
    const Vec3 own = faces.normals[corner / 3];
    Vec3 sum{0};
    for (std::size_t i = 0; i < fan.size(); i += step) {
      const Vec3 other = faces.normals[fan[i] / 3];
      const float cosine = glm::dot(own, other);
      if (std::abs(cosine) >= crease_cosine) sum += other * std::copysign(faces.weights[fan[i]], cosine);
    }
    normals[corner] = unit(sum, own);
  }
}

template <class T>
void append_copies(Array<T>& attribute, std::size_t vertex_count, std::span<const std::uint32_t> originals) {
  if (attribute.size() != vertex_count) return;
  attribute.reserve(vertex_count + originals.size());
  for (const std::uint32_t original : originals) attribute.push_back(attribute[original]);
}

}  // namespace

MeshData with_normals(MeshData mesh, float crease_degrees) {
  const std::size_t count = mesh.positions.size();
  if (mesh.primitive != Primitive::triangles || mesh.corner_count() % 3 != 0 ||
      std::ranges::any_of(mesh.indices, [&](std::uint32_t index) { return index >= count; })) {
    return mesh;
  }
  const FaceNormals faces(mesh);
  const CornersByVertex fans(welded_corners(mesh), count);
  const float crease_cosine = std::cos(glm::radians(crease_degrees));
  Array<Vec3> corner_normals(mesh.corner_count());
  parallel_ranges(count, 1 << 12, [&](std::size_t begin, std::size_t end) {
    for (std::size_t vertex = begin; vertex < end; ++vertex)
      smooth_fan(fans[vertex], faces, crease_cosine, corner_normals);
  });

  // A corner takes its vertex, or that vertex's latest copy, if the normal there agrees; otherwise a new copy.
  constexpr std::uint32_t unused = ~0U;
  Array<std::uint32_t> latest(count, unused);
  Array<std::uint32_t> originals;
  Array<std::uint32_t> indices(mesh.corner_count());
  mesh.normals.assign(count, Vec3{0});
  for (std::size_t corner = 0; corner < indices.size(); ++corner) {
    const std::uint32_t vertex = mesh.vertex_at(corner);
    const Vec3 normal = corner_normals[corner];
    if (latest[vertex] == unused) {
      latest[vertex] = vertex;
      mesh.normals[vertex] = normal;
    } else if (mesh.normals[vertex] != normal && mesh.normals[latest[vertex]] != normal) {
      latest[vertex] = static_cast<std::uint32_t>(mesh.normals.size());
      mesh.normals.push_back(normal);
      originals.push_back(vertex);
    }
    indices[corner] = mesh.normals[vertex] == normal ? vertex : latest[vertex];
  }
  mesh.indices = std::move(indices);
  append_copies(mesh.positions, count, originals);
  append_copies(mesh.uvs, count, originals);
  append_copies(mesh.colors, count, originals);
  append_copies(mesh.skin, count, originals);
  for (MorphTarget& target : mesh.morph_targets) {
    append_copies(target.positions, count, originals);
    append_copies(target.normals, count, originals);
  }
  return mesh;
}

}  // namespace diorama
