#pragma once

#include <diorama/geometry/mesh.hpp>
#include <span>

namespace diorama {

/// A few neighbouring primitives, with so few vertices that byte shuffles can look up a corner.
struct alignas(64) Cluster {
  static constexpr int max_vertices = 64;
  static constexpr int max_primitives = 96;

  std::array<std::uint32_t, max_vertices> vertices;  ///< Into the mesh. Unused places repeat a used one.
  std::uint32_t first;                               ///< How many primitives earlier clusters hold.
  std::uint16_t vertex_count;
  std::uint16_t primitive_count;
  std::array<std::array<std::uint8_t, max_primitives>, 4> corners;  ///< Into `vertices`. Unused places hold 0.
};

struct Clusters;

/// The box round each cluster, one array for each coordinate.
struct ClusterBounds {
  std::array<Array<float>, 3> center, half_size;
  Box whole;

  /// Allocates only when it grows. Here and below, positions must lie in an Array.
  void fit(const Clusters& clusters, std::span<const Vec3> positions);

  // The steps of `fit`.
  void resize(std::size_t count);
  void set(std::size_t cluster, const Box& box);
  void fit_whole();
};

struct Clusters {
  /// Points share no vertices, so a cluster of them is just this many of `order`, and has no item.
  static constexpr std::size_t points_each = 128;

  int corner_count = 3;  ///< Of each primitive.
  Array<Cluster> items;
  ClusterBounds bounds;
  /// The mesh's own number for each primitive; for points, the vertex.
  Array<std::uint32_t> order;

  bool are_points() const { return corner_count == 1; }
  std::size_t size() const { return are_points() ? (order.size() + points_each - 1) / points_each : items.size(); }

  std::span<const std::uint32_t> vertices(std::size_t cluster) const {
    if (!are_points()) return std::span(items[cluster].vertices).first(items[cluster].vertex_count);
    return std::span(order).subspan(cluster * points_each, std::min(points_each, order.size() - cluster * points_each));
  }

  std::uint32_t original(std::size_t cluster, std::uint32_t primitive) const {
    return order[(are_points() ? cluster * points_each : items[cluster].first) + primitive];
  }
};

Clusters build_clusters(const MeshData& mesh, const Box& bounds);

/// Clusters of primitives with `corner_count` indices each.
Clusters build_clusters(std::span<const Vec3> positions, std::span<const std::uint32_t> indices, int corner_count);

}  // namespace diorama
