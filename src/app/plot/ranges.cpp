#include "ranges.hpp"

#include <format>

#include "formula.hpp"

namespace diorama::app {
namespace {

Result<Interval> parse_interval(Excerpt typed) {
  if (typed.text().starts_with('[') && typed.text().ends_with(']') && typed.split(":").size() == 1)
    typed = typed.part(1, typed.text().size() - 2);
  const std::vector<Excerpt> bounds = typed.split(":");
  if (bounds.size() != 2) return typed.fault(0, "expected a range such as x=-3:3");
  std::array<double, 2> values{};
  for (int i = 0; i < 2; ++i) {
    const auto formula = Formula::parse(bounds[i], "");
    if (!formula) return fail(formula.error());
    values[i] = formula->at(0).at({0, 0, 0});
    if (!(std::abs(values[i]) <= 1e100)) return bounds[i].fault(0, "this bound is not a number from -1e100 to 1e100");
  }
  const Interval interval{std::min(values[0], values[1]), std::max(values[0], values[1])};
  if (interval.size() <= std::max(1e-12 * std::abs(interval.low), 1e-100)) return typed.fault(0, "this range is empty");
  return interval;
}

}  // namespace

Result<Ranges> parse_ranges(std::string_view text, std::string_view own, std::string_view known) {
  Ranges ranges;
  const auto set = [&](char name, Interval interval) {
    (name == 'u' || name == 't' ? ranges.u : name == 'v' ? ranges.v : ranges.space[name - 'x']) = interval;
  };
  // Those with names come last, and so win.
  for (const bool named : {false, true}) {
    for (const Excerpt& range : Excerpt(text).split(",;")) {
      const std::vector<Excerpt> parts = range.split("=");
      if (range.text().empty() || (parts.size() > 1) != named) continue;
      std::string names(named ? "" : own);
      for (const Excerpt& name : std::span(parts).first(parts.size() - 1)) {
        const char letter = name.text().size() == 1 ? static_cast<char>(name.text()[0] | 0x20) : '?';
        if (!known.contains(letter))
          return name.fault(0, std::format("this plot has ranges only for {:n:}", std::span(known)));
        names += letter;
      }
      const auto interval = parse_interval(parts.back());
      if (!interval) return fail(interval.error());
      for (const char name : names) set(name, *interval);
    }
  }
  return ranges;
}

}  // namespace diorama::app
