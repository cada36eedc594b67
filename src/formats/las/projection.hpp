#pragma once

#include <glm/vec2.hpp>
#include <optional>
#include <span>
#include <string>

namespace diorama::formats {

/// Projects longitude and latitude in degrees to meters on the WGS 84 ellipsoid. It is UTM where one zone fits, so that
/// neighboring tiles align; otherwise it is equirectangular, and true to scale at the center of the data.
class MapProjection {
 public:
  /// Selects the projection for a `sample` of points. Returns none if they are not longitudes and latitudes.
  static std::optional<MapProjection> select(std::span<const glm::dvec2> sample);

  /// Returns the easting and the northing.
  glm::dvec2 project(glm::dvec2 degrees) const;

  /// Such as "UTM zone 32N".
  std::string get_name() const;

 private:
  int utm_zone_ = 0;  ///< 0 for the equirectangular projection.
  double central_meridian_ = 0, center_latitude_ = 0;
  glm::dvec2 meters_per_radian_{0};  ///< At `center_latitude_`.
};

}  // namespace diorama::formats
