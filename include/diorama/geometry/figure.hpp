#pragma once

#include <diorama/geometry/measures.hpp>
#include <diorama/geometry/mesh.hpp>

namespace diorama {

struct Interval {
  double low, high;

  double size() const { return high - low; }
  double at(double share) const { return std::lerp(low, high, share); }

  bool operator==(const Interval&) const = default;
};

/// Bounds on x, y and z. Any may be left open.
using Limits = std::array<std::optional<Interval>, 3>;

/// Geometry in double precision and in its own coordinates, however large, small or far away those are.
struct Figure {
  Primitive primitive = Primitive::triangles;
  Array<glm::dvec3> points{};
  Array<glm::dvec3> normals{};     ///< Empty, or one for each point, of any length.
  Array<Vec2> uvs{};               ///< Empty, or one for each point.
  Array<std::uint32_t> indices{};  ///< The corners of every primitive, points too.
  bool has_poles = false;          ///< It runs off to infinity, and was cut short.

  Extent extent() const;
};

/// Moves a figure's `origin` to zero, and then stretches each axis.
struct Placement {
  glm::dvec3 origin{0};
  glm::dvec3 scale{1};

  glm::dvec3 operator()(const glm::dvec3& point) const { return (point - origin) * scale; }

  bool operator==(const Placement&) const = default;
};

/// Rounds to floats, after the placement.
MeshData to_mesh_data(const Figure& figure, const Placement& placement = {});

/// An error gives an empty mesh, whose `status()` and whose rendering say why.
Mesh to_mesh(const Result<Figure>& figure);

/// The points, UVs and primitives of a mesh.
Figure to_figure(const Mesh& mesh);

/// Gives triangles that are wound alike a smooth normal at each point.
void add_normals(Figure& figure);

/// Cuts off what lies outside the limits, and drops the points that no primitive uses.
void clip(Figure& figure, const Limits& limits);

}  // namespace diorama
