#pragma once

#include <diorama/geometry/figure.hpp>
#include <string>

namespace diorama::app {

/// The least of 1, 2 and 5 times a power of ten that is at least `size`.
double round_step(double size);

/// The step that gives an axis from three to six ticks or so.
double tick_step(Interval range);

/// The multiples of a step that lie in a range.
std::vector<double> ticks_in(Interval range, double step);

/// A multiple of `step`, in no more digits than that needs.
std::string tick_label(double value, double step);

/// Widens a range a little, to round bounds.
Interval rounded_out(Interval range);

}  // namespace diorama::app
