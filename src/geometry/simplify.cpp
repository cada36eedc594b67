#include "geometry/simplify.hpp"

#include <meshoptimizer.h>

#include <numeric>
#include <utility>

#include "geometry/thinning.hpp"

namespace diorama {
namespace {

template <class T>
meshopt_Stream stream_of(const Array<T>& values) {
  return {values.data(), sizeof(T), sizeof(T)};
}

/// Numbers items from 0, giving equal ones the same number.
struct Classes {
  Array<std::uint32_t> of;
  std::size_t count = 0;

  Classes(std::size_t items, const std::vector<meshopt_Stream>& parts) : of(items) {
    Array<std::uint32_t> all((items + 2) / 3 * 3, 0);  // The library wants whole triangles.
    std::iota(all.data(), all.data() + items, 0U);
    count = meshopt_generateVertexRemapMulti(of.data(), all.data(), all.size(), items, parts.data(), parts.size());
  }
};

/// The vertices that are one for simplifying. Normals part none: a crease is kept by its shape.
Classes wedges_of(const MeshData& patch, const Classes& places, bool painted) {
  std::vector parts{stream_of(places.of)};
  if (!patch.uvs.empty()) parts.push_back(stream_of(patch.uvs));
  if (!patch.colors.empty() && !painted) parts.push_back(stream_of(patch.colors));
  return parts.size() == 1 ? places : Classes(places.of.size(), parts);
}

Vec3 area_normal(std::span<const Vec3> positions, const std::uint32_t* corners, float unit_length) {
  const auto side = [&](int to) { return (positions[corners[to]] - positions[corners[0]]) / unit_length; };
  return glm::cross(side(1), side(2));
}

/// The median, over some of the triangles, of the height above the longest side.
float usual_width(std::span<const Vec3> positions, std::span<const std::uint32_t> indices) {
  std::vector<double> widths;
  for (std::size_t i = 0; i < indices.size(); i += 3 * (indices.size() / 400 + 1)) {
    const glm::dvec3 a = positions[indices[i]], b = positions[indices[i + 1]], c = positions[indices[i + 2]];
    const double longest = std::max({glm::distance(a, b), glm::distance(b, c), glm::distance(c, a), 1e-300});
    widths.push_back(glm::length(glm::cross(b - a, c - a)) / longest);
  }
  if (widths.empty()) return 0;
  const auto middle = widths.begin() + std::ssize(widths) / 2;
  std::ranges::nth_element(widths, middle);
  return static_cast<float>(*middle);
}

/// A patch's triangles, without those of no area.
struct Sorted {
  Array<std::uint32_t> single;
  /// Those that share all their corners with another. A sheet laid twice shows no open edge, so it could not be locked.
  Array<std::uint32_t> doubled;

  Sorted(std::span<const std::uint32_t> indices, const Classes& places) {
    Array<glm::uvec3> keys(indices.size() / 3);
    for (std::size_t i = 0; i < keys.size(); ++i) {
      const std::uint32_t a = places.of[indices[3 * i]], b = places.of[indices[3 * i + 1]],
                          c = places.of[indices[3 * i + 2]];
      keys[i] = {std::min({a, b, c}), std::max(std::min(a, b), std::min(std::max(a, b), c)), std::max({a, b, c})};
    }
    const Classes faces(keys.size(), {stream_of(keys)});
    std::vector<int> copies(faces.count);
    for (const std::uint32_t face : faces.of) ++copies[face];
    single.reserve(indices.size());
    for (std::size_t i = 0; i < keys.size(); ++i) {
      if (keys[i].x == keys[i].y || keys[i].y == keys[i].z) continue;
      for (const std::uint32_t index : indices.subspan(3 * i, 3))
        (copies[faces.of[i]] == 1 ? single : doubled).push_back(index);
    }
  }
};

/// Collapses the edges whose loss changes the shape least.
Simplified collapse_edges(std::span<const Vec3> shape, std::span<const std::uint32_t> indices, float width) {
  // A disc has this many vertices on its border, and each of them holds on to a triangle.
  const std::size_t count = indices.size() / 3;
  const std::size_t border = std::min(2 * shape.size() - std::min(2 * shape.size(), count), count / 2);
  const float scale = meshopt_simplifyScale(&shape[0].x, shape.size(), sizeof(Vec3));
  Simplified result{Array<std::uint32_t>(indices.begin(), indices.end())};
  if (!std::isnormal(scale)) return result;
  result.indices.resize(meshopt_simplify(result.indices.data(), indices.data(), indices.size(), &shape[0].x,
                                         shape.size(), sizeof(Vec3), 3 * (border + (count - border) / 4),
                                         std::min(3 * width / scale, 1.0F), meshopt_SimplifyLockBorder, &result.error));
  result.error *= scale;
  return result;
}

/// Merges the vertices in each cube of a grid, but for those on open edges (Rossignac and Borrel, 1993). That spreads
/// vertices evenly, where collapsing, which sees only shape, would make two triangles of a mural.
Simplified merge_by_grid(std::span<const Vec3> shape, std::span<const std::uint32_t> indices, float width) {
  // Round a vertex on no open edge, each neighbour comes once before it and once after.
  Array<std::uint64_t> imbalance(shape.size(), 0);
  Array<Vec3> normals(shape.size(), Vec3{0});
  const auto scrambled = [](std::uint64_t vertex) { return (vertex * 0x9e3779b97f4a7c15U >> 32) * vertex + vertex; };
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    const Vec3 normal = area_normal(shape, &indices[i], width);
    for (std::size_t k = 0; k < 3; ++k) {
      imbalance[indices[i + k]] += scrambled(indices[i + (k + 1) % 3]) - scrambled(indices[i + (k + 2) % 3]);
      normals[indices[i + k]] += normal;
    }
  }
  Thinning thinning(shape, 0);
  Simplified result{.grain = thinning.side / 4};  // A colour for every two samples.
  for (std::uint32_t vertex = 0; vertex < shape.size(); ++vertex) {
    std::uint32_t& stand_in = thinning.stand_ins[vertex];
    if (imbalance[vertex] != 0) stand_in = vertex;
    // A chord strays from a curve by under half of what its end does from the tangent.
    result.grain =
        std::max(result.grain, std::abs(glm::dot(unit(normals[vertex]), shape[stand_in] - shape[vertex])) / 2);
  }
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    const auto corner = [&](std::size_t k) { return thinning.stand_ins[indices[i + k]]; };
    if (corner(0) == corner(1) || corner(1) == corner(2) || corner(2) == corner(0)) continue;
    for (std::size_t k = 0; k < 3; ++k) result.indices.push_back(corner(k));
  }
  return result;
}

/// Turns each wedge into the one of its vertices whose normal best suits the triangle.
void choose_vertices(const MeshData& patch, const Classes& wedges, float width, std::span<std::uint32_t> indices) {
  constexpr std::uint32_t none = ~0U;
  Array<std::uint32_t> first(wedges.count, none);
  Array<std::uint32_t> next(wedges.of.size());
  for (auto vertex = static_cast<std::uint32_t>(next.size()); vertex-- > 0;)
    next[vertex] = std::exchange(first[wedges.of[vertex]], vertex);
  for (std::uint32_t& index : indices) index = first[index];
  if (patch.normals.empty()) return;
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    const Vec3 normal = area_normal(patch.positions, &indices[i], width);
    const auto fit = [&](std::uint32_t vertex) { return std::abs(glm::dot(patch.normals[vertex], normal)); };
    for (std::uint32_t& best : indices.subspan(i, 3)) {
      for (std::uint32_t vertex = next[best]; vertex != none; vertex = next[vertex])
        best = fit(vertex) > fit(best) ? vertex : best;
    }
  }
}

}  // namespace

Simplified simplify_triangles(const MeshData& patch, bool painted) {
  const Classes places(patch.positions.size(), {stream_of(patch.positions)});
  const Classes wedges = wedges_of(patch, places, painted);
  auto [single, doubled] = Sorted(patch.indices, places);
  // Merging folds a few triangles onto others, and those would pile up if they were set aside at every level.
  if (painted && doubled.size() < single.size() / 4) {
    single.insert(single.end(), doubled.begin(), doubled.end());
    doubled.clear();
  }
  const float width = usual_width(patch.positions, single);
  if (!std::isnormal(width)) return {patch.indices};

  Array<Vec3> shape(wedges.count);
  for (std::size_t i = 0; i < patch.positions.size(); ++i) shape[wedges.of[i]] = patch.positions[i];
  for (std::uint32_t& index : single) index = wedges.of[index];
  Simplified result = painted ? merge_by_grid(shape, single, width) : collapse_edges(shape, single, width);
  choose_vertices(patch, wedges, width, result.indices);
  // Triangles a few samples wide cost little more than their shading, and wider ones would show as facets.
  const float widest = patch.normals.empty() ? 2.5F : 4;
  result.grain = std::max(result.grain, usual_width(patch.positions, result.indices) / (2 * widest));
  result.indices.insert(result.indices.end(), doubled.begin(), doubled.end());
  return result;
}

Simplified simplify_points(std::span<const Vec3> points, float finer_grain) {
  Thinning thinning(points, 2 * finer_grain);
  return {.indices = std::move(thinning.kept), .grain = thinning.side};
}

}  // namespace diorama
