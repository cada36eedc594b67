#include "axes.hpp"

#include "ticks.hpp"

namespace diorama::app {
namespace {

bool is_level(Interval range) { return !(range.size() > 1e-11 * std::max(std::abs(range.low), 1e-90)); }

Interval along(const Extent& extent, int axis) { return {extent.min[axis], extent.max[axis]}; }

/// What a moving figure sweeps was measured coarsely. It grows in whole ticks, so that the box seldom changes.
Interval range_in_motion(Interval swept, Interval now) {
  const Interval usual = rounded_out({swept.at(-0.02), swept.at(1.02)});
  if (!(now.low < usual.low || now.high > usual.high)) return usual;
  const double step = tick_step({std::min(now.low, usual.low), std::max(now.high, usual.high)});
  return {now.low < usual.low ? std::floor(now.low / step) * step : usual.low,
          now.high > usual.high ? std::ceil(now.high / step) * step : usual.high};
}

/// A solid keeps its shape unless it would be a needle. A height is a table whose hills are neither flat nor spikes.
glm::dvec3 proportions(Subject::Kind kind, const glm::dvec3& size) {
  std::array sorted{size.x, size.y, size.z};
  std::ranges::sort(sorted);
  if (kind == Subject::Kind::height) {
    const double width = std::max(size.x, size.y);
    const bool is_strip = std::min(size.x, size.y) < width / 4;
    return {is_strip ? 1 : size.x / width, is_strip ? 1 : size.y / width, std::clamp(size.z / width, 0.4, 0.65)};
  }
  const bool keeps_shape = kind == Subject::Kind::scatter ? sorted[0] > sorted[2] / 2 : sorted[1] > sorted[2] / 5;
  return keeps_shape ? size : glm::dvec3{1, 1, 0.8};
}

}  // namespace

Axes Axes::around(const Subject& subject, const Extent& extent, bool equal_scales) {
  const Extent& known = subject.sweep && !subject.sweep->empty() ? *subject.sweep : extent;
  const glm::dvec3 spans = known.empty() ? glm::dvec3{0} : known.size();
  const double longest = std::max({spans.x, spans.y, spans.z});
  const bool is_solid = subject.kind == Subject::Kind::parametric;
  Axes axes;
  glm::dvec3 size;
  for (int axis = 0; axis < 3; ++axis) {
    Interval range = known.empty() ? Interval{-1, 1} : along(known, axis);
    if (is_level(range) || (is_solid && range.size() < 1e-12 * longest)) {
      const double middle = range.at(0.5), usual = is_solid && longest > 0 ? longest / 8 : 1;
      const double half = std::max(usual, std::abs(middle) * 1e-6);
      range = {middle - half, middle + half};
    }
    range = subject.sweep ? range_in_motion(range, along(extent, axis)) : rounded_out(range);
    axes.ranges[axis] = subject.limits[axis].value_or(range);
    size[axis] = axes.ranges[axis].size();
  }
  if (!equal_scales) size = proportions(subject.kind, size);
  axes.half_size = glm::max(size / std::max({size.x, size.y, size.z}), 1e-30);
  return axes;
}

Placement Axes::placement() const {
  Placement placement;
  for (int axis = 0; axis < 3; ++axis) {
    placement.origin[axis] = ranges[axis].at(0.5);
    placement.scale[axis] = 2 * half_size[axis] / ranges[axis].size();
  }
  return placement;
}

float Axes::place_of(int axis, double value) const { return static_cast<float>(placement()(glm::dvec3{value})[axis]); }

Stance Stance::of(const Axes& axes, const Camera& camera) {
  Stance stance{{camera.eye.x < 0 ? 1 : -1, camera.eye.y <= 0 ? 1 : -1, camera.eye.z < 0 ? 1 : -1}, {}};
  const Vec3 up = glm::abs(camera.up);
  const int upright = up.z >= std::max(up.x, up.y) ? 2 : up.y >= up.x ? 1 : 0;
  const int first = (upright + 1) % 3, second = (upright + 2) % 3;
  const Vec3 rightwards = Vec3(glm::transpose(camera.view_from_world())[0]) * stance.back_sides * axes.half_size;
  stance.labelled_across[first] = second;
  stance.labelled_across[second] = first;
  stance.labelled_across[upright] = rightwards[first] > rightwards[second] ? first : second;
  return stance;
}

}  // namespace diorama::app
