#include "search.hpp"

namespace diorama::app {
namespace {

/// How far from the origin a formula is searched, in order.
constexpr std::array reaches{5.0, 1.0, 25.0, 0.2, 125.0, 1000.0, 0.02, 1e4};

/// Is told the index of each node of a lattice that counts.
using Mark = std::function<void(std::size_t)>;

/// A single line of values, such as x^y has at a whole y, is no surface.
void mark_defined(std::span<const double> values, std::size_t side, const Mark& mark) {
  for (std::size_t i = side; i < values.size(); ++i) {
    if (std::isfinite(values[i]) && std::isfinite(values[i - side])) mark(i), mark(i - side);
  }
}

/// A bump on a plain is marked alone; anything else, a pole too, whole.
void mark_relief(std::span<const double> values, std::size_t side, const Mark& mark) {
  std::vector<double> rises;
  for (const double value : values) rises.push_back(std::abs(value - values[0]));
  const bool is_bounded = std::ranges::all_of(rises, [](double rise) { return std::isfinite(rise); });
  const double least = is_bounded ? std::ranges::max(rises) / 1000 : 0;
  if (least == 0) return mark_defined(values, side, mark);
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (rises[i] > least) mark(i);
  }
}

void mark_zeros(std::span<const double> values, std::size_t side, const Mark& mark) {
  for (std::size_t stride = 1; stride < values.size(); stride *= side) {
    // Each run holds the lines along one axis, without their last nodes.
    for (std::size_t run = 0; run < values.size(); run += stride * side) {
      for (std::size_t i = run; i < run + stride * (side - 1); ++i) {
        const double a = values[i], b = values[i + stride];
        if ((a < 0) != (b < 0) && !std::isunordered(a, b)) mark(i), mark(i + stride);
      }
    }
  }
}

}  // namespace

std::vector<double> moments(bool moves) {
  // Uneven, so that no common period makes them all alike.
  return moves ? std::vector{0.0, 0.27, 0.75, 1.57, 2.4, 3.14, 3.9, 4.71, 5.6} : std::vector{0.0};
}

Region Search::region(double reach) const {
  const Interval open{-reach, reach};
  return {given_[0].value_or(open), given_[1].value_or(open), given_[2].value_or(open)};
}

std::optional<Region> Search::find_in(const Region& region) const {
  const int steps = dimensions_ == 2 ? 100 : 40;
  const std::size_t side = steps + 1;
  const auto xs = surfaces::divide(region[0], steps), ys = surfaces::divide(region[1], steps);
  const auto zs = dimensions_ == 2 ? std::vector{0.0} : surfaces::divide(region[2], steps);
  Array<double> values(xs.size() * ys.size() * zs.size());
  Extent marks;
  for (const double seconds : moments(formula_.uses_time())) {
    for (std::size_t z = 0; z < zs.size(); ++z)
      formula_.fill({xs, ys, {&zs[z], 1}}, seconds, std::span(values).subspan(z * side * side, side * side));
    (goal_ == Goal::zeros    ? mark_zeros
     : goal_ == Goal::relief ? mark_relief
                             : mark_defined)(
        values, side, [&](std::size_t i) { marks.add(glm::dvec3(i % side, i / side % side, i / side / side)); });
  }
  if (marks.empty()) return std::nullopt;
  Region found = region;
  for (int axis = 0; axis < dimensions_; ++axis) {
    const auto at = [&](double step) { return region[axis].at(std::clamp(step / steps, 0.0, 1.0)); };
    if (!given_[axis]) found[axis] = {at(marks.min[axis] - 1), at(marks.max[axis] + 1)};
  }
  return found;
}

std::optional<std::pair<double, Region>> Search::find_first() const {
  for (const double reach : reaches) {
    if (const auto found = find_in(region(reach))) return std::pair(reach, *found);
  }
  return std::nullopt;
}

bool Search::runs_on(const Region& found, const Region& searched, int axis) const {
  return !given_[axis] && (found[axis].low == searched[axis].low || found[axis].high == searched[axis].high);
}

std::optional<Region> Search::enclose(double reach, Region found) const {
  for (int widening = 0; widening < 6; ++widening) {
    const Region searched = region(reach);
    if (!runs_on(found, searched, 0) && !runs_on(found, searched, 1) &&
        !(dimensions_ == 3 && runs_on(found, searched, 2)))
      return found;
    // Where a coarser lattice finds nothing, or only some of what was there, it is too coarse to tell.
    const auto wider = find_in(region(reach *= 3));
    for (int axis = 0; axis < dimensions_; ++axis) {
      if (!wider || (*wider)[axis].size() < found[axis].size() / 2) return std::nullopt;
    }
    found = *wider;
  }
  return std::nullopt;
}

Region Search::tighten(Region found) const {
  for (int pass = 0; pass < 3; ++pass) {
    Region around = found;
    for (int axis = 0; axis < dimensions_; ++axis) {
      if (!given_[axis]) around[axis] = {found[axis].at(-0.21), found[axis].at(1.2)};
    }
    found = find_in(around).value_or(found);
  }
  return found;
}

}  // namespace diorama::app
