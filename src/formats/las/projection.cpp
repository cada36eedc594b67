#include "formats/las/projection.hpp"

#include <cmath>
#include <format>
#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

namespace diorama::formats {
namespace {

constexpr double wgs84_radius = 6'378'137;
constexpr double wgs84_e2 = 6.694379990141317e-3;  // The eccentricity, squared.

/// Wraps to [-180, 180], so that data may cross the antimeridian or use longitudes up to 360.
double wrap_longitude(double degrees) { return std::abs(degrees) <= 180 ? degrees : std::remainder(degrees, 360); }

/// The transverse Mercator projection with a scale of 1, in radians from the central meridian and the equator.
/// Snyder, Map Projections: A Working Manual (1987), equations 3-21, 8-9 and 8-10.
glm::dvec2 project_transverse_mercator(double longitude, double latitude) {
  constexpr double e2 = wgs84_e2, e4 = e2 * e2, e6 = e4 * e2, second_e2 = e2 / (1 - e2);
  const double sine = std::sin(latitude), cosine = std::cos(latitude), tangent = sine / cosine;
  const double sin2 = 2 * sine * cosine, cos2 = 1 - 2 * sine * sine;
  const double sin4 = 2 * sin2 * cos2, sin6 = sin2 * (3 - 4 * sin2 * sin2);
  const double meridian_arc = wgs84_radius * ((1 - e2 / 4 - 3 * e4 / 64 - 5 * e6 / 256) * latitude -
                                              (3 * e2 / 8 + 3 * e4 / 32 + 45 * e6 / 1024) * sin2 +
                                              (15 * e4 / 256 + 45 * e6 / 1024) * sin4 - 35 * e6 / 3072 * sin6);
  const double n = wgs84_radius / std::sqrt(1 - e2 * sine * sine);
  const double t = tangent * tangent, c = second_e2 * cosine * cosine, a = longitude * cosine, a2 = a * a;
  const double x = a * (1 + a2 * ((1 - t + c) / 6 + a2 * (5 - 18 * t + t * t + 72 * c - 58 * second_e2) / 120));
  const double y =
      a2 *
      (0.5 + a2 * ((5 - t + 9 * c + 4 * c * c) / 24 + a2 * (61 - 58 * t + t * t + 600 * c - 330 * second_e2) / 720));
  return {n * x, meridian_arc + n * tangent * y};
}

}  // namespace

std::optional<MapProjection> MapProjection::select(std::span<const glm::dvec2> sample) {
  if (sample.empty()) return std::nullopt;
  glm::dvec2 min(INFINITY), max(-INFINITY), unwrapped_min = min, unwrapped_max = max;
  for (const glm::dvec2& point : sample) {
    if (!(std::abs(point.x) <= 360 && std::abs(point.y) <= 90)) return std::nullopt;
    const glm::dvec2 wrapped(sample[0].x + wrap_longitude(point.x - sample[0].x), point.y);
    min = glm::min(min, wrapped);
    max = glm::max(max, wrapped);
    unwrapped_min = glm::min(unwrapped_min, point);
    unwrapped_max = glm::max(unwrapped_max, point);
  }
  const bool is_global = max.x - min.x > 180;
  const glm::dvec2 center = (is_global ? unwrapped_min + unwrapped_max : min + max) / 2.0;
  MapProjection projection;
  projection.central_meridian_ = wrap_longitude(center.x);
  projection.center_latitude_ = center.y;
  if (max.x - min.x <= 6 && min.y >= -80 && max.y <= 84) {
    projection.utm_zone_ = std::min(static_cast<int>((projection.central_meridian_ + 180) / 6) + 1, 60);
    projection.central_meridian_ = projection.utm_zone_ * 6 - 183;
  }
  const double latitude = glm::radians(center.y);
  const double w = std::sqrt(1 - wgs84_e2 * std::pow(std::sin(latitude), 2));
  projection.meters_per_radian_ = wgs84_radius / w * glm::dvec2(std::cos(latitude), (1 - wgs84_e2) / (w * w));
  return projection;
}

glm::dvec2 MapProjection::project(glm::dvec2 degrees) const {
  const glm::dvec2 radians = glm::radians(glm::dvec2(wrap_longitude(degrees.x - central_meridian_), degrees.y));
  if (utm_zone_ == 0) return radians * meters_per_radian_;
  constexpr double utm_scale = 0.9996;
  const glm::dvec2 false_origin(500'000, center_latitude_ < 0 ? 10'000'000 : 0);
  return false_origin + utm_scale * project_transverse_mercator(radians.x, radians.y);
}

std::string MapProjection::get_name() const {
  if (utm_zone_ == 0) return std::format("equirectangular about {:.6g}, {:.6g}", central_meridian_, center_latitude_);
  return std::format("UTM zone {}{}", utm_zone_, center_latitude_ < 0 ? 'S' : 'N');
}

}  // namespace diorama::formats
