#pragma once

#include <array>

namespace diorama {

/// How progress follows time. Both run from 0 to 1, though progress may overshoot on the way.
struct Easing {
  enum class Curve { linear, sine, quad, cubic, quart, quint, expo, circ, back, elastic, bounce, bezier };
  /// Which end is the slow one.
  enum class Ends { in, out, in_out };

  Curve curve = Curve::linear;
  Ends ends = Ends::in;
  std::array<float, 4> controls{};  ///< For `bezier`: x1, y1, x2, y2.

  /// `time` is clamped to 0 to 1, and the ends give exactly 0 and 1.
  float operator()(float time) const;
};

namespace ease {

using enum Easing::Curve;

constexpr Easing in(Easing::Curve curve) { return {curve, Easing::Ends::in}; }
constexpr Easing out(Easing::Curve curve) { return {curve, Easing::Ends::out}; }
constexpr Easing in_out(Easing::Curve curve) { return {curve, Easing::Ends::in_out}; }

/// As in CSS: a curve from (0, 0) to (1, 1) with two control points, whose x is clamped to 0 to 1.
constexpr Easing cubic_bezier(float x1, float y1, float x2, float y2) {
  return {bezier, Easing::Ends::in, {x1, y1, x2, y2}};
}

}  // namespace ease
}  // namespace diorama
