// Heights, parametric surfaces and curves: figures that are sampled on a grid of their parameters.

#include "base/try.hpp"
#include "geometry/surfaces/cut.hpp"
#include "geometry/surfaces/poles.hpp"
#include "geometry/surfaces/tears.hpp"

namespace diorama::surfaces {
namespace {

Figure grid_of(const Sheet& sheet) {
  const auto width = static_cast<std::uint32_t>(sheet.us.size()), height = static_cast<std::uint32_t>(sheet.vs.size());
  Figure figure{.primitive = height > 1 ? Primitive::triangles : Primitive::lines, .points = sheet.sample()};
  figure.uvs.resize(sheet.size());
  figure.indices.resize(height > 1 ? 6 * (width - 1) * (height - 1) : 2 * (width - 1));
  auto next = figure.indices.begin();
  const auto add = [&](auto... corners) { ((*next++ = corners), ...); };
  const Vec2 steps(width - 1, std::max(height - 1, 1U));
  for (std::uint32_t row = 0, i = 0; row < height; ++row) {
    for (std::uint32_t column = 0; column < width; ++column, ++i) {
      figure.uvs[i] = Vec2(column, row) / steps;
      if (column + 1 == width) continue;
      if (height == 1) add(i, i + 1);
      // In this order each triangle touches the one before, which makes clusters much quicker to build.
      if (row + 1 < height) add(i, i + width + 1, i + width, i, i + 1, i + width + 1);
    }
  }
  return figure;
}

/// The figure of a sheet, with the grid's points still in their places, and the box that it was cut to.
std::pair<Figure, Extent> torn_grid_of(const Sheet& sheet, const Limits& limits) {
  Figure figure = grid_of(sheet);
  Extent box;
  for (int axis = 0; axis < 3; ++axis) {
    const Reach reach = limits[axis] ? Reach{*limits[axis], false} : find_reach(sheet, figure.points, axis);
    // Rounding must not take away what lies right on a limit.
    box.min[axis] = reach.interval.at(-1e-12);
    box.max[axis] = reach.interval.at(1 + 1e-12);
    figure.has_poles |= reach.has_pole;
  }
  tear(figure, sheet, box);
  add_normals(figure);
  return {std::move(figure), box};
}

/// Gives one place and one normal to the points of borders that meet, or that shrink to a point.
void close_seams(Figure& figure, std::size_t steps, const glm::dvec3& tolerance) {
  struct Border {
    std::size_t first, stride;
    std::size_t operator[](std::size_t i) const { return first + i * stride; }
  };
  const auto join = [&](Border kept, Border moved) {
    for (std::size_t i = 0; i <= steps; ++i) {
      const glm::dvec3 apart = glm::abs(figure.points[kept[i]] - figure.points[moved[i]]);
      if (glm::any(glm::greaterThan(apart, tolerance))) return;
    }
    const auto each_pair = [&](const auto& act) {
      for (std::size_t i = 0; i <= steps; ++i) {
        if (is_defined(figure.points[kept[i]] + figure.points[moved[i]])) act(kept[i], moved[i]);
      }
    };
    each_pair([&](std::size_t a, std::size_t b) { figure.normals[a] += figure.normals[b]; });
    each_pair([&](std::size_t a, std::size_t b) {
      figure.points[b] = figure.points[a];
      figure.normals[b] = figure.normals[a];
    });
  };
  const std::size_t width = steps + 1;
  const Border left{0, width}, right{steps, width}, bottom{0, 1}, top{steps * width, 1};
  join(left, right);
  join(bottom, top);
  for (const Border border : {left, right, bottom, top}) join({border.first, 0}, border);
}

void drop_collapsed(Figure& figure) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < figure.indices.size(); i += 3) {
    const auto corner = [&](std::size_t k) { return figure.points[figure.indices[i + k]]; };
    if (corner(0) == corner(1) || corner(1) == corner(2) || corner(2) == corner(0)) continue;
    for (std::size_t k = 0; k < 3; ++k) figure.indices[count++] = figure.indices[i + k];
  }
  figure.indices.resize(count);
}

}  // namespace

Result<Figure> height(const Field<double>& z, const Height& domain) {
  DIORAMA_TRY(check_domain({domain.x, domain.y, domain.z}, domain.steps, Height::max_steps));
  const Field<glm::dvec3> point([&](const Lattice& lattice, std::span<glm::dvec3> points) {
    std::vector<double> heights(points.size());
    z.fill(lattice, heights);
    std::size_t i = 0;
    for (const double y : lattice[1]) {
      for (const double x : lattice[0]) points[i] = {x, y, heights[i]}, ++i;
    }
  });
  const Sheet sheet{point, divide(domain.x, domain.steps), divide(domain.y, domain.steps)};
  Figure figure = torn_grid_of(sheet, {domain.x, domain.y, domain.z}).first;
  drop_unused(figure);
  return figure;
}

Result<Figure> parametric(const Field<glm::dvec3>& point, const Parametric& domain) {
  const auto& [x, y, z] = domain.limits;
  DIORAMA_TRY(check_domain({domain.u, domain.v, x, y, z}, domain.steps, Parametric::max_steps));
  auto [figure, box] =
      torn_grid_of({point, divide(domain.u, domain.steps), divide(domain.v, domain.steps)}, domain.limits);
  // Wide enough for a turn that was typed as 6.28318.
  close_seams(figure, domain.steps, box.size() * 1e-5);
  drop_collapsed(figure);
  drop_unused(figure);
  return std::move(figure);
}

Result<Figure> curve(const Field<glm::dvec3>& point, const Curve& domain) {
  const auto& [x, y, z] = domain.limits;
  DIORAMA_TRY(check_domain({domain.u, x, y, z}, domain.steps, Curve::max_steps));
  Figure figure = torn_grid_of({point, divide(domain.u, domain.steps), {0}}, domain.limits).first;
  drop_unused(figure);
  return figure;
}

}  // namespace diorama::surfaces
