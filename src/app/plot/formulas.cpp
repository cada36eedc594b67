// Tells what kind of plot some formulas are, and makes its subject.

#include <diorama/base/text.hpp>
#include <format>
#include <ranges>

#include "domains.hpp"
#include "search.hpp"
#include "subject.hpp"
#include "ticks.hpp"

namespace diorama::app {
namespace {

/// The sides of an equation, or the one of a formula. `==` joins two sides too, unless it is a condition.
Result<std::vector<Excerpt>> sides_of(const Excerpt& typed) {
  const std::string_view text = typed.text();
  const bool chooses = typed.split("?").size() > 1;
  std::vector<Excerpt> sides{typed};
  for (const Excerpt& part : typed.split("=")) {
    const std::size_t sign = text.find('=', part.text().data() + part.text().size() - text.data());
    if (sign == std::string_view::npos) break;
    const bool doubled = text.substr(sign).starts_with("==");
    if ((sign > 0 && std::string_view("<>!=").contains(text[sign - 1])) || (doubled && chooses)) continue;
    if (sides.size() == 2) return typed.fault(sign, "an equation has only one '='");
    sides = {typed.part(0, sign), typed.part(sign + (doubled ? 2 : 1))};
  }
  return sides;
}

/// Whether a side only names what the other gives: `z`, `z(x,y)` or `f(x, y)`.
bool only_names(const Excerpt& side, char letter) {
  const std::string_view text = side.text();
  if (text.empty()) return false;
  const char first = static_cast<char>(text[0] | 0x20);
  const bool lists_arguments =
      text.substr(1).starts_with('(') && text.ends_with(')') && text.find_first_not_of("xyuvt, ", 2) == text.size() - 1;
  return text.size() == 1 ? first == letter : lists_arguments && (first == letter || (first >= 'f' && first <= 'h'));
}

template <class Domain>
Result<Domain> with_steps(Domain domain, std::optional<int> steps, std::string_view kind) {
  domain.steps = steps.value_or(domain.steps);
  if (domain.steps <= Domain::max_steps) return domain;
  return fail(ErrorKind::invalid_options,
              std::format("--steps: {} takes up to {}, not {}", kind, Domain::max_steps, *steps));
}

/// Watches a moving figure at a few moments, coarsely. One with poles is held to the box that it sweeps.
template <class Domain, class Make>
Subject subject_of(Subject::Kind kind, Domain domain, const Limits& limits, bool moves, const Make& make) {
  Subject subject{.kind = kind, .title = "", .figure_at = {}, .limits = limits};
  if (moves && limits[0] && limits[1] && limits[2]) subject.sweep = Extent{};
  if (moves && !subject.sweep) {
    Domain coarse = domain;
    coarse.steps = std::min(domain.steps, Domain{}.steps / 3);
    Extent sweep;
    bool has_poles = false;
    for (const double seconds : moments(true)) {
      const Figure figure = make(coarse, limits, seconds).value_or(Figure{});
      sweep.add(figure.extent());
      has_poles |= figure.has_poles;
    }
    subject.sweep = sweep;
    for (int axis = 0; axis < 3 && has_poles; ++axis) {
      if (!limits[axis] && sweep.size()[axis] > 0)
        subject.limits[axis] = rounded_out({sweep.min[axis], sweep.max[axis]});
    }
  }
  subject.figure_at = [make, domain, fixed = subject.limits](double seconds) { return make(domain, fixed, seconds); };
  return subject;
}

Result<Subject> height_subject(const Formula& z, const PlotSettings& settings) {
  const auto ranges = parse_ranges(settings.ranges, "xy", "xyz");
  if (!ranges) return fail(ranges.error());
  return with_steps(height_domain(z, *ranges), settings.steps, "a height")
      .transform([&](const surfaces::Height& found) {
        const auto make = [z](surfaces::Height domain, const Limits& limits, double seconds) {
          domain.z = limits[2];
          return surfaces::height(z.at(seconds), domain);
        };
        return subject_of(Subject::Kind::height, found, {found.x, found.y, found.z}, z.uses_time(), make);
      });
}

Result<Subject> implicit_subject(const Formula& function, const PlotSettings& settings) {
  const auto ranges = parse_ranges(settings.ranges, "xyz", "xyz");
  if (!ranges) return fail(ranges.error());
  surfaces::Implicit default_domain = implicit_domain(function, *ranges);
  // What is made only once can be finer.
  if (!function.uses_time()) default_domain.steps = 96;
  return with_steps(default_domain, settings.steps, "an equation").transform([&](const surfaces::Implicit& found) {
    const auto make = [function](const surfaces::Implicit& domain, const Limits& /*limits*/, double seconds) {
      return surfaces::implicit(function.at(seconds), domain);
    };
    return subject_of(Subject::Kind::implicit, found, {found.x, found.y, found.z}, function.uses_time(), make);
  });
}

Result<Subject> equation_subject(const Excerpt& typed, const PlotSettings& settings) {
  const auto sides = sides_of(typed);
  if (!sides) return fail(sides.error());
  for (std::size_t i = 0; i < sides->size(); ++i) {
    if (sides->size() == 2 && !only_names((*sides)[1 - i], 'z')) continue;
    const auto formula = Formula::parse((*sides)[i], "xyzt");
    if (!formula) return fail(formula.error());
    if (!formula->uses(2)) return height_subject(*formula, settings);
    if (sides->size() == 1) return implicit_subject(formula->boundary(), settings);
  }
  const auto left = Formula::parse(sides->front(), "xyzt"), right = Formula::parse(sides->back(), "xyzt");
  if (!left || !right) return fail((left ? right : left).error());
  return implicit_subject(Formula::difference(*left, *right), settings);
}

Result<Coordinates> parse_coordinates(std::span<const Excerpt> typed, std::string_view variables) {
  Coordinates formulas;
  std::string unnamed = "xyz";
  for (const Excerpt& each : typed) {
    const auto sides = sides_of(each);
    if (!sides) return fail(sides.error());
    const auto letter = sides->size() == 1
                            ? unnamed.begin()
                            : std::ranges::find_if(unnamed, [&](char c) { return only_names(sides->front(), c); });
    if (letter == unnamed.end()) return each.fault(0, "the three formulas give x, y and z, each once");
    const auto formula = Formula::parse(sides->back(), variables);
    if (!formula) return fail(formula.error());
    formulas[*letter - 'x'] = *formula;
    unnamed.erase(letter);
  }
  return formulas;
}

Result<Subject> parametric_subject(std::span<const Excerpt> typed, const PlotSettings& settings) {
  auto formulas = parse_coordinates(typed, "uvt");
  if (!formulas) return fail(formulas.error());
  const auto any_uses = [&](int argument) {
    return std::ranges::any_of(*formulas, [&](const Formula& formula) { return formula.uses(argument); });
  };
  // A point that moves is shown as its whole path.
  const bool is_path_in_time = !any_uses(0) && !any_uses(1) && any_uses(time_argument);
  if (is_path_in_time) formulas = parse_coordinates(typed, "t");
  if (!any_uses(0)) return fail(ErrorKind::invalid_options, "three formulas are a curve in u, or a surface in u and v");
  const auto ranges = is_path_in_time ? parse_ranges(settings.ranges, "t", "txyz")
                                      : parse_ranges(settings.ranges, any_uses(1) ? "uv" : "u", "uvxyz");
  if (!ranges) return fail(ranges.error());
  const auto subject = [&](const auto& found, auto mesher) {
    const auto make = [mesher, all = *formulas](auto domain, const Limits& limits, double seconds) {
      domain.limits = limits;
      return mesher(point_at(all, seconds), domain);
    };
    return subject_of(Subject::Kind::parametric, found, found.limits, any_uses(time_argument), make);
  };
  if (!any_uses(1)) {
    return with_steps(curve_domain(*formulas, *ranges), settings.steps, "a curve").transform([&](const auto& found) {
      return subject(found, surfaces::curve);
    });
  }
  return with_steps(parametric_domain(*formulas, *ranges), settings.steps, "a surface")
      .transform([&](const auto& found) { return subject(found, surfaces::parametric); });
}

/// Three formulas may also be typed as one: `a, b, c`, `(a, b, c)` or `r(u) = <a, b, c>`.
std::vector<Excerpt> parts_of(const std::vector<std::string>& typed) {
  std::vector<Excerpt> parts(typed.begin(), typed.end());
  if (parts.size() != 1) return parts;
  const std::vector<Excerpt> sides = parts[0].split("=");
  const Excerpt vector = sides.size() == 2 && only_names(sides[0], 'r') ? sides[1] : parts[0];
  const std::string_view text = vector.text();
  const auto is_within = [&](std::string_view pair) { return text.starts_with(pair[0]) && text.ends_with(pair[1]); };
  const bool bracketed = std::ranges::any_of(std::array{"()", "[]", "{}", "<>"}, is_within);
  // In `(a), b, (c)` the brackets are no pair.
  const Excerpt inner = bracketed ? vector.part(1, text.size() - 2) : vector;
  for (const Excerpt& list : {text.starts_with('<') ? inner : vector, inner}) {
    if (std::vector<Excerpt> three = list.split(",;"); three.size() == 3) return three;
  }
  return parts;
}

}  // namespace

bool is_formula(const std::string& typed) { return Formula::parse(Excerpt(typed), "xyzt").has_value(); }

Result<Subject> formula_subject(const std::vector<std::string>& typed, const PlotSettings& settings) {
  const std::vector<Excerpt> parts = parts_of(typed);
  if (parts.size() != 1 && parts.size() != 3) {
    return fail(ErrorKind::invalid_options,
                std::format("plot takes a formula, three formulas or a file, but got {}; put each formula in quotes\n"
                            "Try 'diorama plot --help'.",
                            parts.size()));
  }
  if (settings.columns || settings.shape != DataShape::automatic)
    return fail(ErrorKind::invalid_options, "--columns and --as are for tables");
  auto subject = parts.size() == 1 ? equation_subject(parts[0], settings) : parametric_subject(parts, settings);
  if (subject)
    subject->title = printable(typed | std::views::join_with(std::string_view(", ")) | std::ranges::to<std::string>());
  return subject;
}

}  // namespace diorama::app
