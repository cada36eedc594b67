#include "formats/assembly/coordinates.hpp"

#include <algorithm>

#include "formats/input/pieces.hpp"
#include "formats/limits.hpp"

namespace diorama::formats {
namespace {

/// Goes by the middle half of a sample, so that strays have no say. Scanners write zero for a missed point.
std::optional<glm::dvec3> choose_origin(std::span<const glm::dvec3> points) {
  std::array<std::vector<double>, 3> sample;
  for (std::size_t i = 0; i < points.size(); i += sample[0].size() < 16 ? 1 : points.size() / 256 + 1) {
    if (points[i] == glm::dvec3{0} || !is_finite(Vec3(points[i]))) continue;
    for (int axis = 0; axis < 3; ++axis) sample[axis].push_back(points[i][axis]);
  }
  const std::size_t count = sample[0].size();
  if (count == 0) return std::nullopt;
  glm::dvec3 middle{0};
  double spread = 0;
  for (int axis = 0; axis < 3; ++axis) {
    std::ranges::sort(sample[axis]);
    middle[axis] = sample[axis][count / 2];
    spread = std::max(spread, sample[axis][count * 3 / 4] - sample[axis][count / 4]);
  }
  return origin_for(middle, spread);
}

}  // namespace

glm::dvec3 origin_for(const glm::dvec3& place, double size) {
  // A whole number of steps, each a power of two, is taken from nearby floats without rounding.
  const double step = size > 1e-30 ? std::exp2(std::floor(std::log2(size))) : 1;
  glm::dvec3 origin{0};
  for (int axis = 0; axis < 3; ++axis) {
    if (std::abs(place[axis]) > 64 * step) origin[axis] = std::round(place[axis] / step) * step;
  }
  return origin;
}

glm::dvec3 origin_for(const Box& bounds, const glm::dmat4& world_from_mesh) {
  const double size = glm::length(world_from_mesh * glm::dvec4(bounds.size(), 0));
  return origin_for(world_from_mesh * glm::dvec4(bounds.center(), 1), size);
}

void Coordinates::append(std::span<const glm::dvec3> points, std::size_t remaining) {
  check_limit(positions.size() + points.size(), limits::vertices, "vertices");
  if (const auto chosen = origin ? std::nullopt : choose_origin(points)) {
    origin = chosen;
    for (Vec3& position : positions) position -= *origin;
  }
  const glm::dvec3 from = origin.value_or(glm::dvec3{0});
  Extent seen = extent;
  Vec3* out = extend(positions, points.size(), remaining).data();
  for (const glm::dvec3& point : points) {
    seen.add(point);
    *out++ = point - from;
  }
  extent = seen;
}

}  // namespace diorama::formats
