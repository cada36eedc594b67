#pragma once

namespace diorama {

/// In cells or in pixels.
struct Size {
  int width = 0;
  int height = 0;

  bool operator==(const Size&) const = default;
};

/// A cell or a pixel, counted from 0 at the top left.
struct Point {
  int x = 0;
  int y = 0;

  bool operator==(const Point&) const = default;
};

inline bool contains(Size size, Point point) {
  return point.x >= 0 && point.y >= 0 && point.x < size.width && point.y < size.height;
}

}  // namespace diorama
