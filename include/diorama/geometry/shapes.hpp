#pragma once

#include <diorama/geometry/mesh.hpp>
#include <span>

/// Meshes centred on the origin, with y up. Surfaces have normals and UVs, and their fronts face outwards.
/// A size that is not finite, or a count out of range, gives an empty mesh whose `status()` and rendering say why.
namespace diorama::shapes {

/// Faces in the order front (+z), right, back, left, top, bottom; each has the whole of UV space.
Mesh box(Vec3 size = Vec3{1});

struct Plane {
  Vec2 size{1};
  int columns = 1;
  int rows = 1;
};
/// In the xy plane, facing +z.
Mesh plane(const Plane& plane = {});

// Round shapes run u once round, from the front (+z) towards the right, and v from the bottom to the top.

struct Sphere {
  float radius = 1;
  int segments = 48;
  int rings = 24;
};
Mesh sphere(const Sphere& sphere = {});

struct Column {
  float radius = 1;
  float height = 2;
  int sides = 48;
  bool capped = true;
};
/// The side is face 0. The bottom and the top follow, and take no text.
Mesh cylinder(const Column& column = {});
Mesh cone(const Column& column = {});
/// These two have flat sides, one of which faces the front. The radius reaches the corners.
/// Each side is a face, from the front rightwards, and text runs on round them all.
Mesh prism(const Column& column = {.sides = 6});
Mesh pyramid(const Column& column = {.sides = 4});

/// The radius at which a text of `length` columns goes once round: a round shape, or a prism of `flat_sides`.
float radius_to_wrap(float length, int flat_sides = 0);

struct Torus {
  float radius = 1;  ///< To the middle of the tube.
  float tube = 0.4F;
  int segments = 64;
  int sides = 32;
};
/// Round the y axis.
Mesh torus(const Torus& torus = {});

struct TorusKnot {
  float radius = 1;
  float tube = 0.3F;
  int segments = 192;
  int sides = 24;
  int p = 2;  ///< Turns round the z axis.
  int q = 3;  ///< Turns through the hole.
};
Mesh torus_knot(const TorusKnot& knot = {});

/// The radius reaches the corners. With `box`, these are the regular polyhedra.
Mesh tetrahedron(float radius = 1);
Mesh octahedron(float radius = 1);
Mesh dodecahedron(float radius = 1);
Mesh icosahedron(float radius = 1);

/// Lines through the points; `closed` joins the last to the first. u runs along them.
Mesh polyline(std::span<const Vec3> points, bool closed = false);

/// A closed line in the xy plane.
Mesh ellipse(Vec2 radii = Vec2{1}, int segments = 64);

struct Tube {
  float radius = 0.1F;
  int sides = 16;
  bool closed = false;  ///< The path is a loop.
};
/// A pipe with open ends along a path. u runs along it and v round it.
Mesh tube(std::span<const Vec3> path, const Tube& tube = {});

}  // namespace diorama::shapes
