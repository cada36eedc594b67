#include "domains.hpp"

#include "search.hpp"
#include "ticks.hpp"

namespace diorama::app {
namespace {

constexpr double half_turn = std::numbers::pi;
constexpr double usual_reach = 5;

/// Whether two ways of going over a surface give the same points, at parameters that are nothing special.
bool coincide(const Coordinates& formulas, const std::function<glm::dvec2(glm::dvec2)>& other) {
  const auto point = point_at(formulas, 0.77);
  return std::ranges::all_of(std::array<glm::dvec2, 2>{{{0.37, 0.83}, {2.31, 0.59}}}, [&](glm::dvec2 uv) {
    const glm::dvec3 first = point.at({uv, 0}), second = point.at({other(uv), 0});
    return glm::distance(first, second) <= 1e-9 * glm::length(first);
  });
}

Interval usual_range(const Coordinates& formulas, int parameter) {
  const bool is_angle = std::ranges::any_of(formulas, [&](const Formula& each) { return each.is_angle(parameter); });
  return is_angle ? surfaces::full_turn : Interval{-1, 1};
}

/// The most crests and troughs along any of a few lines across a region.
int most_turns(const Formula& z, const Region& region, int axis) {
  constexpr int steps = 199;
  const std::vector<double> along = surfaces::divide(region[axis], steps);
  constexpr double unused = 0;
  std::array<double, steps + 1> values{};
  int most = 0;
  for (const double share : {0.03, 0.47, 0.96}) {
    const double across = region[1 - axis].at(share);
    surfaces::Lattice line{along, along, {&unused, 1}};
    line[1 - axis] = {&across, 1};
    z.fill(line, 0.77, values);
    int turns = 0;
    for (int i = 1; i < steps; ++i) {
      const double noise = 1e-9 * values[i];
      turns += (values[i] - values[i - 1]) * (values[i] - values[i + 1]) > noise * noise ? 1 : 0;
    }
    most = std::max(most, turns);
  }
  return most;
}

/// Narrows a region that holds more waves than a terminal can show, if that helps.
Region calmed(const Formula& z, const Region& region, const Limits& given) {
  for (const double scale : {1.0, 0.8, 0.6, 0.4, 0.3, 0.2, 0.1}) {
    Region smaller = region;
    for (int axis = 0; axis < 2; ++axis) {
      if (!given[axis]) smaller[axis] = {region[axis].low * scale, region[axis].high * scale};
    }
    const auto is_calm = [&](int axis) { return given[axis] || most_turns(z, smaller, axis) <= 8; };
    const auto holds_origin = [&](int axis) { return given[axis] || region[axis].low * region[axis].high <= 0; };
    if (is_calm(0) && is_calm(1) && holds_origin(0) && holds_origin(1)) return smaller;
  }
  return region;
}

}  // namespace

surfaces::Field<glm::dvec3> point_at(const Coordinates& formulas, double seconds) {
  return surfaces::Field<glm::dvec3>([&, seconds](const surfaces::Lattice& lattice, std::span<glm::dvec3> points) {
    std::vector<double> values(points.size());
    for (int axis = 0; axis < 3; ++axis) {
      formulas[axis].fill(lattice, seconds, values);
      for (std::size_t i = 0; i < points.size(); ++i) points[i][axis] = values[i];
    }
  });
}

surfaces::Height height_domain(const Formula& z, const Ranges& given) {
  Limits limits = given.space;
  if (!limits[0] || !limits[1]) {
    const Search defined(z, limits, Search::Goal::defined), relief(z, limits, Search::Goal::relief);
    const auto first = defined.find_first();
    Region found = first ? first->second : defined.region(usual_reach);
    // A dome may be wider than the usual range. It is worth seeking only if the function is undefined far away.
    const bool is_endless = std::isfinite(z.at(0).at({1e3, 1e3, 0})) && std::isfinite(z.at(0).at({-1e3, -1e3, 0}));
    const auto dome = first && !is_endless ? defined.enclose(first->first, found) : std::nullopt;
    const auto bump = dome ? std::nullopt : relief.find_in(found);
    if (dome) found = defined.tighten(*dome);
    if (bump && !relief.runs_on(*bump, found, 0) && !relief.runs_on(*bump, found, 1)) found = *bump;
    if (!dome) found = calmed(z, found, limits);
    for (int axis = 0; axis < 2; ++axis) {
      if (!limits[axis]) limits[axis] = rounded_out(found[axis]);
    }
  }
  return {*limits[0], *limits[1], limits[2]};
}

surfaces::Implicit implicit_domain(const Formula& function, const Ranges& given) {
  const Search zeros(function, given.space, Search::Goal::zeros);
  Region found = zeros.region(usual_reach);
  const bool is_given = std::ranges::all_of(given.space, [](const auto& range) { return range.has_value(); });
  if (const auto first = is_given ? std::nullopt : zeros.find_first()) {
    const Region searched = zeros.region(first->first);
    if (const auto whole = zeros.enclose(first->first, first->second)) {
      found = zeros.tighten(*whole);
    } else {
      // A tube is shown about as long as it is wide.
      double width = 0;
      int closed_axes = 0;
      for (int axis = 0; axis < 3; ++axis) {
        const Interval seen = first->second[axis];
        if (given.space[axis] || zeros.runs_on(first->second, searched, axis)) continue;
        width = std::max({width, -seen.low, seen.high});
        ++closed_axes;
      }
      found = closed_axes == 2 && width > first->first / 8 ? zeros.region(1.25 * width) : searched;
    }
  }
  const auto side = [&](int axis) { return given.space[axis].value_or(rounded_out(found[axis])); };
  return {side(0), side(1), side(2)};
}

surfaces::Parametric parametric_domain(const Coordinates& formulas, const Ranges& given) {
  std::array ranges{usual_range(formulas, 0), usual_range(formulas, 1)};
  const std::array asked{given.u, given.v};
  // The two angles of a sphere cover it twice: the one that runs from pole to pole needs only half a turn.
  for (const int polar : {1, 0}) {
    if (asked[polar] || ranges[0] != surfaces::full_turn || ranges[1] != surfaces::full_turn) continue;
    for (const double pole : {half_turn, half_turn / 2}) {
      const auto over_the_pole = [&](glm::dvec2 uv) {
        uv[polar] = 2 * pole - uv[polar];
        uv[1 - polar] += half_turn;
        return uv;
      };
      if (coincide(formulas, over_the_pole)) ranges[polar] = {pole - half_turn, pole};
    }
  }
  return {given.u.value_or(ranges[0]), given.v.value_or(ranges[1]), given.space};
}

surfaces::Curve curve_domain(const Coordinates& formulas, const Ranges& given) {
  Interval range = usual_range(formulas, 0);
  if (range == surfaces::full_turn) {
    range.high = 6 * half_turn;
    for (int turns = 12; turns > 0; --turns) {
      const double period = 2 * half_turn * turns;
      if (coincide(formulas, [&](glm::dvec2 uv) { return uv + glm::dvec2(period, 0); })) range.high = period;
    }
  }
  return {given.u.value_or(range), given.space};
}

}  // namespace diorama::app
