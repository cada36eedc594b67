// Robert Penner's curves, each written once as its `in` form.

#include <algorithm>
#include <cmath>
#include <diorama/base/easing.hpp>
#include <numbers>

namespace diorama {
namespace {

/// A fall and three rebounds, each a parabola.
double bounce_out(double time) {
  const double x = time * 2.75;
  const auto arc = [&](double middle, double depth) { return (x - middle) * (x - middle) + 1 - depth; };
  if (x < 1) return arc(0, 1);
  if (x < 2) return arc(1.5, 0.25);
  return x < 2.5 ? arc(2.25, 0.0625) : arc(2.625, 0.015625);
}

double bezier_at(const std::array<float, 4>& controls, double time) {
  const auto along = [](double first, double second, double s) {
    return 3 * s * (1 - s) * (first * (1 - s) + second * s) + s * s * s;
  };
  double low = 0, high = 1;
  for (int i = 0; i < 32; ++i) {
    const double middle = (low + high) / 2;
    const double x = along(std::clamp(controls[0], 0.0F, 1.0F), std::clamp(controls[2], 0.0F, 1.0F), middle);
    (x < time ? low : high) = middle;
  }
  return along(controls[1], controls[3], low);
}

double ease_in(const Easing& easing, double t) {
  // Squeezed into half the time, the two springy curves are widened so that they keep their look.
  const bool halved = easing.ends == Easing::Ends::in_out;
  const double pull = halved ? 1.70158 * 1.525 : 1.70158;
  const double period = halved ? 0.45 : 0.3;
  switch (easing.curve) {
    case ease::linear: break;
    case ease::sine: return 1 - std::cos(t * std::numbers::pi / 2);
    case ease::quad: return t * t;
    case ease::cubic: return t * t * t;
    case ease::quart: return std::pow(t, 4);
    case ease::quint: return std::pow(t, 5);
    case ease::expo: return std::exp2(10 * (t - 1));
    case ease::circ: return 1 - std::sqrt(1 - t * t);
    case ease::back: return t * t * ((pull + 1) * t - pull);
    case ease::elastic: return std::exp2(10 * (t - 1)) * std::cos((t - 1) * 2 * std::numbers::pi / period);
    case ease::bounce: return 1 - bounce_out(1 - t);
    case ease::bezier: return bezier_at(easing.controls, t);
  }
  return t;
}

}  // namespace

float Easing::operator()(float time) const {
  if (!(time > 0)) return 0;
  if (time >= 1) return 1;
  const double t = time;
  if (ends == Ends::in) return static_cast<float>(ease_in(*this, t));
  if (ends == Ends::out) return static_cast<float>(1 - ease_in(*this, 1 - t));
  return static_cast<float>(t < 0.5 ? ease_in(*this, 2 * t) / 2 : 1 - ease_in(*this, 2 - 2 * t) / 2);
}

}  // namespace diorama
