#pragma once

#include <diorama/geometry/mesh.hpp>
#include <optional>
#include <span>

namespace diorama {

/// A Box in double precision.
struct Extent {
  glm::dvec3 min{std::numeric_limits<double>::infinity()};
  glm::dvec3 max{-std::numeric_limits<double>::infinity()};

  bool empty() const { return min.x > max.x; }
  glm::dvec3 size() const { return max - min; }

  void add(const glm::dvec3& point) { add(Extent{point, point}); }
  void add(const Extent& other) {
    min = glm::min(min, other.min);
    max = glm::max(max, other.max);
  }
};

/// Vertices at one position count as one, and triangles may be wound either way.
struct Measures {
  std::size_t triangles = 0;  ///< Degenerate ones too.
  std::size_t lines = 0;
  std::size_t points = 0;
  Extent bounds{};
  double area = 0;
  std::size_t open_edges = 0;          ///< Those of one triangle.
  std::size_t non_manifold_edges = 0;  ///< Those of more than two.
  /// Set if the surface is watertight and has an inside. Cavities are taken off; overlapping solids each count in full.
  std::optional<double> volume{};

  bool watertight() const { return area > 0 && open_edges == 0 && non_manifold_edges == 0; }
};

/// A mesh at one place in the world.
struct PlacedMesh {
  const MeshData* mesh;  ///< The data of a Mesh.
  glm::dmat4 world_from_mesh{1};
};

/// Joining takes about 70 bytes a triangle, and instances can make any number of them from a small mesh.
inline constexpr std::size_t max_joined_triangles = 50'000'000;

/// Measures the meshes as one surface: an edge that one leaves open may be closed by another.
/// At most a million triangles plus three times those of the distinct meshes are joined, and at most
/// `max_joined_triangles`. Past that, each placement of the most repeated meshes is a surface of its own, together
/// with the meshes that have the same transform.
Measures measure(std::span<const PlacedMesh> meshes);

Measures measure(const Mesh& mesh);

/// The edges that keep a surface from being watertight, as two points in the world for each.
struct Flaws {
  Array<Vec3> open{};
  Array<Vec3> non_manifold{};
};

/// The edges that `measure` counts.
Flaws find_flaws(std::span<const PlacedMesh> meshes);

}  // namespace diorama
