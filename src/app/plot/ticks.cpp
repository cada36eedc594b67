#include "ticks.hpp"

#include <format>

namespace diorama::app {
namespace {

/// Of a step. Rounding must not add or take away a tick.
constexpr double tick_tolerance = 1e-6;

int decade_of(double value) { return static_cast<int>(std::floor(std::log10(std::abs(value)) + 1e-9)); }

}  // namespace

double round_step(double size) {
  const double decade = std::pow(10.0, decade_of(size));
  for (const double factor : {1, 2, 5}) {
    if (factor * decade >= size * (1 - tick_tolerance)) return factor * decade;
  }
  return 10 * decade;
}

double tick_step(Interval range) { return round_step(range.size() / 6.5); }

std::vector<double> ticks_in(Interval range, double step) {
  const double first = std::ceil(range.low / step - tick_tolerance),
               last = std::floor(range.high / step + tick_tolerance);
  std::vector<double> ticks;
  for (int i = 0; i <= last - first; ++i) ticks.push_back((first + i) * step);
  return ticks;
}

std::string tick_label(double value, double step) {
  if (std::abs(value) < step / 2) return "0";
  const auto trimmed = [](std::string digits) {
    if (digits.contains('.')) digits.erase(digits.find_last_not_of('0') + 1);
    if (digits.back() == '.') digits.pop_back();
    return digits;
  };
  const int first = decade_of(value), last = decade_of(step);
  if (first > -4 && last < 5) return trimmed(std::format("{:.{}f}", value, std::max(-last, 0)));
  return std::format("{}e{}", trimmed(std::format("{:.{}f}", value / std::pow(10.0, first), first - last)), first);
}

Interval rounded_out(Interval range) {
  // Onto a tick that is near, else onto a tenth of the way between two.
  const double step = tick_step(range);
  const auto up = [&](double bound) {
    const double tick = std::ceil(bound / step - tick_tolerance) * step;
    return tick - bound < range.size() / 12 ? tick : std::ceil(bound / step * 10 - tick_tolerance) * step / 10;
  };
  return {-up(-range.low), up(range.high)};
}

}  // namespace diorama::app
