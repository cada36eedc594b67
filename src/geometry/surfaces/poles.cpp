#include "geometry/surfaces/poles.hpp"

namespace diorama::surfaces {
namespace {

constexpr double nowhere = -std::numeric_limits<double>::infinity();

/// Looks for the top of one coordinate of a sheet, or with a sign of -1 for its bottom.
class Climber {
 public:
  Climber(const Sheet& sheet, int axis, double sign, std::size_t start)
      : sheet_(sheet), axis_(axis), sign_(sign), place_(sheet.arguments_of(start)) {}

  /// Closes in on the top that is near the start. Returns the height just beside it, since a value with nothing round
  /// it, as x^y has for a negative x and a whole y, is no part of a surface.
  double climb() {
    constexpr std::array offsets{0.0, -1.0, -0.75, -0.5, -0.25, 0.25, 0.5, 0.75, 1.0};
    for (int zoom = 0; zoom < 16; ++zoom) place_ = highest(offsets, offsets, std::pow(0.25, zoom)).second;
    return near(1e-6);
  }

  /// Towards a pole, each stride that is a hundred times shorter gains as much as the last: exactly so for a logarithm.
  bool is_at_pole(double least_gain) const {
    const double far = near(1e-2), middle = near(1e-4), close = near(1e-6);
    return middle - far > least_gain && !(close > nowhere && close - middle < 0.8 * (middle - far));
  }

 private:
  /// The highest of four places that lie off the lines along which poles commonly run.
  double near(double distance) const { return highest({{-1, 1}}, {{-0.618, 0.618}}, distance).first; }

  /// Among the places at some offsets from this one, in units of `reach` steps.
  std::pair<double, glm::dvec3> highest(std::span<const double> across, std::span<const double> up,
                                        double reach) const {
    const auto around = [&](const std::vector<double>& grid, double middle, std::span<const double> offsets) {
      if (grid.size() == 1) return grid;
      std::vector<double> places;
      for (const double offset : offsets) {
        const double place = middle + offset * reach * (grid[1] - grid[0]);
        if (place >= grid.front() && place <= grid.back()) places.push_back(place);
      }
      return places.empty() ? std::vector{middle} : places;
    };
    const Sheet patch{sheet_.function, around(sheet_.us, place_.x, across), around(sheet_.vs, place_.y, up)};
    const Array<glm::dvec3> points = patch.sample();
    std::pair best{nowhere, place_};
    for (std::size_t i = 0; i < points.size(); ++i) {
      const double height = points[i][axis_] * sign_;
      if (is_defined(points[i]) && height > best.first) best = {height, patch.arguments_of(i)};
    }
    return best;
  }

  const Sheet& sheet_;
  int axis_;
  double sign_;
  glm::dvec3 place_;
};

struct Probe {
  double value;
  std::size_t nearest;  ///< Of the grid's points.
};

/// Values from all over a sheet, but not from its grid, whose lines may fall right on a row of poles.
std::vector<Probe> probe(const Sheet& sheet, int axis) {
  const auto scatter = [](const std::vector<double>& grid, int count, double phase) {
    std::vector<double> places(count);
    for (int i = 0; i < count; ++i)
      places[i] = std::lerp(grid.front(), grid.back(), std::fmod(phase + i * std::numbers::phi, 1));
    return places;
  };
  const bool is_curve = sheet.vs.size() == 1;
  const Sheet scattered{sheet.function, scatter(sheet.us, is_curve ? 987 : 89, 0.0123),
                        scatter(sheet.vs, is_curve ? 1 : 55, 0.0456)};
  const Array<glm::dvec3> points = scattered.sample();
  const auto lines_at = [](const std::vector<double>& grid, const std::vector<double>& places) {
    std::vector<std::size_t> lines(places.size());
    std::ranges::transform(places, lines.begin(),
                           [&](double place) { return std::ranges::lower_bound(grid, place) - grid.begin(); });
    return lines;
  };
  const std::vector<std::size_t> columns = lines_at(sheet.us, scattered.us);
  std::vector<Probe> probes;
  probes.reserve(points.size());
  auto point = points.begin();
  for (const std::size_t row : lines_at(sheet.vs, scattered.vs)) {
    for (const std::size_t column : columns) {
      if (is_defined(*point)) probes.push_back({(*point)[axis], column + sheet.us.size() * row});
      ++point;
    }
  }
  return probes;
}

/// One side of the values along an axis, seen as heights.
class Side {
 public:
  Side(const Sheet& sheet, std::span<const glm::dvec3> points, int axis, double sign)
      : sheet_(sheet), points_(points), axis_(axis), sign_(sign) {}

  /// How far the side is drawn, and whether it has a pole. `peak` is its highest point, and `high` are some others
  /// that lie above `bulk`.
  std::pair<double, bool> reach(std::size_t peak, std::span<const Probe> high, double bulk, double spread) const {
    Climber first(sheet_, axis_, sign_, peak);
    double top = std::max(first.climb(), bulk * sign_);
    for (const Probe& each : high) top = std::max(top, each.value * sign_);
    // One as steep as exp(1/x) overflows before it is reached.
    bool has_pole = top > largest_value / 1e10 || first.is_at_pole(spread / 100);
    const bool towers = top > bulk * sign_ + 2 * spread;
    // A towering peak may be the foot of a pole outside the ranges, and hide others within them.
    const std::size_t stride = high.size() / 12 + 1;
    for (std::size_t i = 0; i < high.size() && towers && !has_pole; i += stride) {
      Climber other(sheet_, axis_, sign_, ascend(high[i].nearest));
      other.climb();
      has_pole = other.is_at_pole(spread / 100);
    }
    return {has_pole ? bulk + sign_ * spread / 2 : top * sign_, has_pole};
  }

 private:
  /// Over the grid, to a point with no higher neighbour.
  std::size_t ascend(std::size_t point) const {
    const std::size_t width = sheet_.us.size();
    for (std::size_t last = points_.size(); point != last;) {
      last = point;
      const std::size_t column = last % width;
      for (const std::size_t next : {last - (column > 0), last + (column + 1 < width), last - width, last + width}) {
        if (next < points_.size() && is_defined(points_[next]) &&
            (points_[next][axis_] - points_[point][axis_]) * sign_ > 0)
          point = next;
      }
    }
    return point;
  }

  const Sheet& sheet_;
  std::span<const glm::dvec3> points_;
  int axis_;
  double sign_;
};

}  // namespace

Reach find_reach(const Sheet& sheet, std::span<const glm::dvec3> points, int axis) {
  Interval all{-nowhere, nowhere};
  std::size_t lowest = 0, highest = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (!is_defined(points[i])) continue;
    if (points[i][axis] < all.low) all.low = points[lowest = i][axis];
    if (points[i][axis] > all.high) all.high = points[highest = i][axis];
  }
  if (all.low > all.high) return {{0, 1}, false};

  // The bulk is all but the highest and the lowest twentieth of a sample.
  std::vector<Probe> sample = probe(sheet, axis);
  if (sample.empty()) sample.push_back({all.low, lowest});
  const std::ptrdiff_t tail = std::ssize(sample) / 20;
  const auto first = sample.begin() + tail, last = sample.end() - 1 - tail;
  std::ranges::nth_element(sample, first, {}, &Probe::value);
  Interval bulk{first->value, 0};
  std::ranges::nth_element(first, last, sample.end(), {}, &Probe::value);
  bulk.high = last->value;

  const double noise = 1e-9 * std::max({std::abs(bulk.low), std::abs(bulk.high), 1 / largest_value});
  const double spread = std::max(bulk.size() > noise ? bulk.size() : all.size(), noise);
  const auto [low, sinks] = Side(sheet, points, axis, -1).reach(lowest, {sample.begin(), first}, bulk.low, spread);
  const auto [high, soars] = Side(sheet, points, axis, 1).reach(highest, {last, sample.end()}, bulk.high, spread);
  // The edge of a hole may pass the top that was found.
  const double slack = std::max((high - low) / 10, noise);
  return {{low - (sinks ? 0 : slack), high + (soars ? 0 : slack)}, sinks || soars};
}

}  // namespace diorama::surfaces
