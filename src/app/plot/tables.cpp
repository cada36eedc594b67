// Makes the subject of a plot from a table.

#include <diorama/base/text.hpp>
#include <diorama/formats/table.hpp>
#include <format>

#include "ranges.hpp"
#include "rows.hpp"
#include "subject.hpp"

namespace diorama::app {
namespace {

/// Larger values count as missing, as they do in a formula.
constexpr double largest_datum = 1e100;

Result<Figure> connect_rows(Array<glm::dvec3> points, DataShape shape) {
  Figure figure{.primitive = Primitive::points, .points = std::move(points)};
  const bool is_open = shape == DataShape::automatic;
  if (auto triangles = is_open || shape == DataShape::surface ? grid_triangles(figure.points) : std::nullopt) {
    figure.primitive = Primitive::triangles;
    figure.indices = std::move(*triangles);
  } else if (shape == DataShape::surface) {
    return fail(ErrorKind::bad_file, "its rows do not form a grid, with one z for each x and y");
  } else if (shape == DataShape::path || (is_open && is_path(figure.points))) {
    figure.primitive = Primitive::lines;
    figure.indices = path_lines(figure.points);
  } else {
    figure.indices = whole_rows(figure.points);
  }
  add_normals(figure);
  return figure;
}

/// Puts each row's share of the column's range in its u.
Subject::Coloring color_by(const TableColumn& column, Figure& figure) {
  Interval range{largest_datum, -largest_datum};
  for (const std::uint32_t row : figure.indices)
    range = {std::min(range.low, column.values[row]), std::max(range.high, column.values[row])};
  if (const double least = 1e-9 * std::max(std::abs(range.low), 1e-90); range.size() < least) {
    const double half = std::max(std::abs(range.low) / 10, 1.0);
    range = {range.low - half, range.low + half};
  }
  for (const double value : column.values)
    figure.uvs.emplace_back(std::clamp((value - range.low) / range.size(), 0.0, 1.0), 0);
  return {column.name, range};
}

}  // namespace

Result<Subject> table_subject(const std::string& path, const PlotSettings& settings) {
  if (settings.steps) return fail(ErrorKind::invalid_options, "--steps is for formulas");
  const auto ranges = parse_ranges(settings.ranges, "xyz", "xyz");
  if (!ranges) return fail(ranges.error());
  auto columns = read_table(path, settings.columns.value_or(std::vector<std::string>{}));
  if (!columns) return fail(columns.error());
  const std::string name = path == "-" ? "standard input" : printable(path);

  Array<glm::dvec3> points(columns->front().values.size());
  std::size_t lacking = 0;
  for (std::size_t row = 0; row < points.size(); ++row) {
    const auto is_there = [&](const TableColumn& column) { return std::abs(column.values[row]) <= largest_datum; };
    for (int axis = 0; axis < 3; ++axis)
      points[row][axis] = is_there((*columns)[axis]) ? (*columns)[axis].values[row] : NAN;
    if (std::ranges::all_of(*columns, is_there)) continue;
    points[row].z = NAN;
    ++lacking;
  }
  for (int axis = 0; axis < 3; ++axis) (*columns)[axis].values = Array<double>{};
  auto figure = connect_rows(std::move(points), settings.shape);
  if (!figure) return fail(figure.error().kind, std::format("{}: {}", name, figure.error().message));

  Subject subject{.kind = figure->primitive == Primitive::triangles ? Subject::Kind::height : Subject::Kind::scatter,
                  .title = name,
                  .figure_at = {},
                  .limits = ranges->space};
  for (int axis = 0; axis < 3; ++axis) {
    if (!(*columns)[axis].name.empty()) subject.names[axis] = (*columns)[axis].name;
  }
  if (columns->size() == 4) subject.coloring = color_by(columns->back(), *figure);
  if (lacking > 0) {
    subject.warnings.push_back(
        std::format("{}: left out {} row{} with a missing value", name, lacking, lacking == 1 ? "" : "s"));
  }
  clip(*figure, ranges->space);
  subject.figure_at = [made = std::move(*figure)](double /*seconds*/) { return made; };
  return subject;
}

}  // namespace diorama::app
