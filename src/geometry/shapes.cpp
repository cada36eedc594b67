#include <algorithm>
#include <diorama/geometry/shapes.hpp>

#include "base/try.hpp"
#include "geometry/shape_builder.hpp"

namespace diorama::shapes {
namespace {

/// Runs `fill` on new mesh data, unless the counts failed their check.
template <class Fill>
Mesh build(const Result<>& counts, const Fill& fill) {
  if (!counts) return Mesh(fail(counts.error()));
  MeshData mesh;
  fill(mesh);
  return Mesh(std::move(mesh));
}

/// The level direction `step / steps` of the way round from the front towards the right.
Vec3 around(double step, int steps) {
  const Vec2 point = on_circle(step, steps);
  return {point.y, 0, point.x};
}

/// A cylinder or prism if `top` is 1, and a cone or pyramid if it is 0.
Mesh column_mesh(std::string_view name, const Column& column, float top, bool faceted) {
  return build(check_counts(name, column.sides, 3), [&](MeshData& mesh) {
    const auto corner = [&](int side, int level) {
      const Vec3 out = around(faceted ? side - 0.5 : side, column.sides);
      return out * (column.radius * (level == 1 ? top : 1)) +
             axis::y * (column.height * (static_cast<float>(level) - 0.5F));
    };
    if (faceted) {
      for (int side = 0; side < column.sides; ++side) {
        const Vec2 u = Vec2(side, side + 1) / static_cast<float>(column.sides);
        const std::array corners{corner(side, 0), corner(side + 1, 0), corner(side + 1, 1), corner(side, 1)};
        const std::array<Vec2, 4> uvs{{{u[0], 0}, {u[1], 0}, {top > 0 ? u[1] : (u[0] + u[1]) / 2, 1}, {u[0], 1}}};
        add_face(mesh, std::span(corners).first(top > 0 ? 4 : 3), uvs);
        end_face(mesh, {glm::distance(corners[0], corners[1]) * static_cast<float>(column.sides),
                        glm::distance(corners[0] + corners[1], corners[2] + corners[3]) / 2});
      }
    } else {
      add_grid(mesh, column.sides, 1, [&](int side, int level) {
        const Vec3 normal = around(side, column.sides) * column.height + axis::y * (column.radius * (1 - top));
        return ShapeVertex{corner(side, level), unit(normal)};
      });
      end_face(mesh, {2 * pi * column.radius, glm::distance(corner(0, 0), corner(0, 1))});
    }
    for (int level = 0; column.capped && level <= static_cast<int>(top); ++level) {
      std::vector<Vec3> corners;
      std::vector<Vec2> uvs;
      for (int side = 0; side < column.sides; ++side) {
        corners.push_back(corner(level == 1 ? side : column.sides - side, level));
        const Vec3 out = unit(corners.back() * Vec3{1, 0, 1});
        uvs.push_back(Vec2{out.x, level == 1 ? -out.z : out.z} * 0.5F + 0.5F);
      }
      add_face(mesh, corners, uvs);
      end_face(mesh, Vec2{0});
    }
  });
}

/// Directions across a path that do not twist along it, and that meet up again round a loop.
std::vector<Vec3> untwisted_normals(std::span<const Vec3> tangents, bool closed) {
  const auto carried = [](Vec3 normal, Vec3 tangent) {
    const Vec3 any = glm::cross(tangent, std::abs(tangent.x) < 0.9F ? axis::x : axis::y);
    return unit(normal - tangent * glm::dot(normal, tangent), unit(any));
  };
  std::vector<Vec3> normals;
  for (const Vec3& tangent : tangents) normals.push_back(carried(normals.empty() ? Vec3{0} : normals.back(), tangent));
  if (!closed) return normals;
  const Vec3 arrived = carried(normals.back(), tangents[0]);
  const float twist = std::atan2(glm::dot(glm::cross(arrived, normals[0]), tangents[0]), glm::dot(arrived, normals[0]));
  for (std::size_t i = 0; i < normals.size(); ++i) {
    normals[i] =
        glm::angleAxis(twist * static_cast<float>(i) / static_cast<float>(normals.size()), tangents[i]) * normals[i];
  }
  return normals;
}

int count_of(std::span<const Vec3> points) { return static_cast<int>(std::min<std::size_t>(points.size(), INT32_MAX)); }

}  // namespace

Mesh box(Vec3 size) {
  constexpr std::array<std::array<Vec3, 2>, 6> right_and_up{{{axis::x, axis::y},
                                                             {Vec3{0, 0, -1}, axis::y},
                                                             {Vec3{-1, 0, 0}, axis::y},
                                                             {axis::z, axis::y},
                                                             {axis::x, Vec3{0, 0, -1}},
                                                             {axis::x, axis::z}}};
  return build({}, [&](MeshData& mesh) {
    for (const auto& axes : right_and_up) {
      const Vec3 normal = glm::cross(axes[0], axes[1]);
      add_grid(mesh, 1, 1, [&](int column, int row) {
        return ShapeVertex{(normal + axes[0] * (2.0F * column - 1) + axes[1] * (2.0F * row - 1)) * size * 0.5F, normal};
      });
      end_face(mesh, {glm::dot(axes[0], size), glm::dot(axes[1], size)});
    }
  });
}

Mesh plane(const Plane& plane) {
  return build(check_counts("plane", plane.columns, 1, plane.rows, 1), [&](MeshData& mesh) {
    add_grid(mesh, plane.columns, plane.rows, [&](int column, int row) {
      return ShapeVertex{Vec3((Vec2(column, row) / Vec2(plane.columns, plane.rows) - 0.5F) * plane.size, 0), axis::z};
    });
  });
}

Mesh sphere(const Sphere& sphere) {
  return build(check_counts("sphere", sphere.segments, 3, sphere.rings, 2), [&](MeshData& mesh) {
    add_grid(mesh, sphere.segments, sphere.rings, [&](int segment, int ring) {
      const Vec2 latitude = on_circle(ring, 2 * sphere.rings);
      const Vec3 normal =
          around(segment, sphere.segments) * (ring == sphere.rings ? 0 : latitude.y) - axis::y * latitude.x;
      return ShapeVertex{normal * sphere.radius, normal};
    });
    mesh.face_sizes = {Vec2{2, 1} * (pi * std::abs(sphere.radius))};
  });
}

float radius_to_wrap(float length, int flat_sides) {
  const auto sides = static_cast<float>(flat_sides);
  return length / (2 * (flat_sides >= 3 ? sides * std::sin(pi / sides) : pi));
}

Mesh cylinder(const Column& column) { return column_mesh("cylinder", column, 1, false); }
Mesh cone(const Column& column) { return column_mesh("cone", column, 0, false); }
Mesh prism(const Column& column) { return column_mesh("prism", column, 1, true); }
Mesh pyramid(const Column& column) { return column_mesh("pyramid", column, 0, true); }

Mesh torus(const Torus& torus) {
  return build(check_counts("torus", torus.segments, 3, torus.sides, 3), [&](MeshData& mesh) {
    add_grid(mesh, torus.segments, torus.sides, [&](int segment, int side) {
      const Vec3 out = around(segment, torus.segments);
      const Vec2 section = -on_circle(side, torus.sides);
      const Vec3 normal = out * section.x + axis::y * section.y;
      return ShapeVertex{out * torus.radius + normal * torus.tube, normal};
    });
    mesh.face_sizes = {glm::abs(Vec2{torus.radius, torus.tube}) * (2 * pi)};
  });
}

Mesh torus_knot(const TorusKnot& knot) {
  if (const auto counts = check_counts("torus knot", knot.segments, 3, knot.sides, 3); !counts)
    return Mesh(fail(counts.error()));
  std::vector<Vec3> path;
  path.reserve(knot.segments);
  for (int i = 0; i < knot.segments; ++i) {
    const Vec2 through = on_circle(static_cast<double>(i) * knot.q, knot.segments);
    path.push_back(Vec3(on_circle(static_cast<double>(i) * knot.p, knot.segments) * (2 + through.x), through.y) *
                   (knot.radius / 2));
  }
  return tube(path, {.radius = knot.tube, .sides = knot.sides, .closed = true});
}

Mesh polyline(std::span<const Vec3> points, bool closed) {
  return build(check_counts("polyline", count_of(points), 2), [&](MeshData& mesh) {
    const auto segments = static_cast<std::uint32_t>(points.size() - (closed ? 0 : 1));
    mesh.primitive = Primitive::lines;
    for (std::uint32_t i = 0; i <= segments; ++i) {
      mesh.positions.push_back(points[i % points.size()]);
      mesh.uvs.emplace_back(static_cast<float>(i) / static_cast<float>(segments), 0);
      if (i > 0) mesh.indices.insert(mesh.indices.end(), {i - 1, i});
    }
  });
}

Mesh ellipse(Vec2 radii, int segments) {
  if (const auto counts = check_counts("ellipse", segments, 3); !counts) return Mesh(fail(counts.error()));
  std::vector<Vec3> points(segments);
  for (int i = 0; i < segments; ++i) points[i] = Vec3(on_circle(i, segments) * radii, 0);
  return polyline(points, true);
}

Mesh tube(std::span<const Vec3> path, const Tube& tube) {
  const int count = count_of(path);
  return build(check_counts("tube", count, tube.closed ? 3 : 2, tube.sides, 3), [&](MeshData& mesh) {
    const auto at = [&](int i) { return path[tube.closed ? (i + count) % count : std::clamp(i, 0, count - 1)]; };
    std::vector<Vec3> tangents(count);
    for (int i = 0; i < count; ++i) {
      tangents[i] = unit(unit(at(i + 1) - at(i)) + unit(at(i) - at(i - 1)), i > 0 ? tangents[i - 1] : axis::z);
    }
    const std::vector<Vec3> normals = untwisted_normals(tangents, tube.closed);
    add_grid(mesh, tube.closed ? count : count - 1, tube.sides, [&](int step, int side) {
      const Vec2 section = on_circle(side, tube.sides);
      const int i = step % count;
      const Vec3 normal = normals[i] * section.x + glm::cross(normals[i], tangents[i]) * section.y;
      return ShapeVertex{path[i] + normal * tube.radius, normal};
    });
  });
}

}  // namespace diorama::shapes
