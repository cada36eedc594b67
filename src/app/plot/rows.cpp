#include "rows.hpp"

#include <set>

namespace diorama::app {
namespace {

constexpr std::uint32_t no_row = ~0U;

bool is_whole(const glm::dvec3& point) { return std::isfinite(point.x + point.y + point.z); }

Extent extent_of(std::span<const glm::dvec3> points) {
  Extent extent;
  for (const glm::dvec3& point : points) {
    if (is_whole(point)) extent.add(point);
  }
  return extent;
}

/// The lines of a grid along one axis. Values that differ only by rounding are one.
class Levels {
 public:
  explicit Levels(double span) : tolerance_(span * 1e-6) {}

  void add(double value) {
    const auto next = sorted_.lower_bound(value - tolerance_);
    if (next == sorted_.end() || *next > value + tolerance_) sorted_.insert(next, value);
  }
  std::size_t size() const { return sorted_.size(); }

  /// Gives the number of a value's line, once all have been added.
  auto numbering() const {
    return [all = std::vector(sorted_.begin(), sorted_.end()), tolerance = tolerance_](double value) {
      return static_cast<std::size_t>(std::ranges::lower_bound(all, value - tolerance) - all.begin());
    };
  }

 private:
  double tolerance_;
  std::set<double> sorted_;
};

}  // namespace

std::optional<Array<std::uint32_t>> grid_triangles(std::span<const glm::dvec3> points) {
  const glm::dvec3 span = extent_of(points).size();
  const auto is_placed = [](const glm::dvec3& point) { return std::isfinite(point.x + point.y); };
  Levels xs(span.x), ys(span.y);
  for (const glm::dvec3& point : points) {
    if (!is_placed(point)) continue;
    xs.add(point.x);
    ys.add(point.y);
    if (xs.size() * ys.size() >= 2 * points.size()) return std::nullopt;
  }
  const std::size_t width = xs.size();
  const auto column_of = xs.numbering(), row_of = ys.numbering();
  Array<std::uint32_t> grid(width * ys.size(), no_row);
  for (std::uint32_t i = 0; i < points.size(); ++i) {
    if (!is_whole(points[i])) continue;
    std::uint32_t& place = grid[column_of(points[i].x) + width * row_of(points[i].y)];
    if (place != no_row && points[place].z != points[i].z) return std::nullopt;
    place = i;
  }

  Array<std::uint32_t> indices;
  bool has_square = false;
  for (std::size_t i = 0; i + width + 1 < grid.size(); ++i) {
    if ((i + 1) % width == 0) continue;
    std::array corners{grid[i], grid[i + 1], grid[i + width + 1], grid[i + width]};
    const auto count = std::remove(corners.begin(), corners.end(), no_row) - corners.begin();
    for (int k = 2; k < count; ++k) indices.insert(indices.end(), {corners[0], corners[k - 1], corners[k]});
    has_square |= count == 4;
  }
  return has_square ? std::optional(std::move(indices)) : std::nullopt;
}

bool is_path(std::span<const glm::dvec3> points) {
  const Array<std::uint32_t> rows = whole_rows(points);
  if (rows.size() < 8) return false;
  const glm::dvec3 per_size = 1.0 / glm::max(extent_of(points).size(), 1e-300);
  const auto apart = [&](std::size_t a, std::size_t b) {
    return glm::length((points[rows[a]] - points[rows[b % rows.size()]]) * per_size);
  };
  // A scanner's rows are near each other too, but leap at the end of each sweep.
  double steps = 0, strides = 0;
  for (std::size_t i = 0; i + 1 < rows.size(); ++i) {
    const double step = rows[i + 1] == rows[i] + 1 ? apart(i, i + 1) : 0;
    if (step > 0.6) return false;
    steps += step;
    strides += std::max(apart(i, i + rows.size() / 2), apart(i, i + rows.size() / 3));
  }
  return steps < 0.45 * strides;
}

Array<std::uint32_t> path_lines(std::span<const glm::dvec3> points) {
  Array<std::uint32_t> indices;
  for (std::uint32_t i = 1; i < points.size(); ++i) {
    if (is_whole(points[i - 1]) && is_whole(points[i])) indices.insert(indices.end(), {i - 1, i});
  }
  return indices;
}

Array<std::uint32_t> whole_rows(std::span<const glm::dvec3> points) {
  Array<std::uint32_t> rows;
  for (std::uint32_t i = 0; i < points.size(); ++i) {
    if (is_whole(points[i])) rows.push_back(i);
  }
  return rows;
}

}  // namespace diorama::app
