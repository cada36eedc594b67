#include <algorithm>
#include <diorama/cells/palette.hpp>

namespace diorama {

namespace {

/// A channel of the colour cube.
int cube_level(int step) { return step == 0 ? 0 : 55 + 40 * step; }

}  // namespace

int nearest_of_256(Color color) {
  const auto step_of = [](int value) { return value < 48 ? 0 : std::max((value - 35) / 40, 1); };
  const auto error_of = [&](int r, int g, int b) {
    return (r - color.r) * (r - color.r) + (g - color.g) * (g - color.g) + (b - color.b) * (b - color.b);
  };
  const int r = step_of(color.r), g = step_of(color.g), b = step_of(color.b);
  const int grey_step = std::clamp((color.r + color.g + color.b - 9) / 30, 0, 23);
  const int grey = 8 + 10 * grey_step;
  if (error_of(grey, grey, grey) < error_of(cube_level(r), cube_level(g), cube_level(b))) return 232 + grey_step;
  return 16 + 36 * r + 6 * g + b;
}

Color color_of_256(int entry) {
  if (entry >= 232) return {static_cast<std::uint32_t>(8 + 10 * (entry - 232)) * 0x010101};
  const int place = entry - 16;
  return Color(cube_level(place / 36), cube_level(place / 6 % 6), cube_level(place % 6));
}

bool is_light(Color color) { return color.a != 0 && 3 * color.r + 6 * color.g + color.b > 1400; }

int nearest_of_16(Color color) {
  constexpr int black = 0, silver = 7, bright = 8, white = 15;
  const int high = std::max({color.r, color.g, color.b});
  const int low = std::min({color.r, color.g, color.b});
  if (high < 16) return black;
  if (4 * (high - low) < high) {
    if (high < 150) return bright + black;
    return high < 235 ? silver : white;
  }
  const auto strong = [&](int value) { return static_cast<int>(2 * value > high + low); };
  return strong(color.r) + 2 * strong(color.g) + 4 * strong(color.b) + (high > 200 ? bright : 0);
}

}  // namespace diorama
