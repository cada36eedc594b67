#pragma once

#include "formats/input/source.hpp"

namespace diorama::formats {

/// What drawing needs from the coordinate reference system (CRS) of a LAS file.
struct LasCrs {
  bool is_geographic = false;  ///< x is longitude and y is latitude, in degrees.
  double meters_per_vertical_unit = 1;
};

/// Reads the GeoTIFF keys or the WKT among the variable-length records. Truncated records are ignored.
LasCrs read_las_crs(const Source& source);

}  // namespace diorama::formats
