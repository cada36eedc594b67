#pragma once

#include <cstdint>
#include <diorama/base/error.hpp>
#include <diorama/base/math.hpp>
#include <span>
#include <string>
#include <string_view>

namespace diorama {

/// An sRGB colour with straight alpha. `Color{}` is clear: in a cell, the terminal's own colour.
struct Color {
  std::uint8_t r, g, b, a;

  Color() = default;
  /// From 0xRRGGBB.
  constexpr Color(std::uint32_t rgb) : r((rgb >> 16) & 255), g((rgb >> 8) & 255), b(rgb & 255), a(255) {}
  constexpr Color(std::uint8_t red, std::uint8_t green, std::uint8_t blue, std::uint8_t alpha = 255)
      : r(red), g(green), b(blue), a(alpha) {}

  bool operator==(const Color&) const = default;
};

/// Reads `#rrggbb` or `#rgb`, in either letter case, with or without the `#`.
Result<Color> parse_color(std::string_view text);

/// `#rrggbb`.
std::string to_hex(Color color);

/// Multiplies the sRGB values by a brightness from 0 to 1.
Color scaled(Color color, float brightness);

/// The mean of the sRGB values and of alpha; clear if there are none.
Color average(std::span<const Color> colors);

/// Linear light and alpha, each from 0 to 1.
Vec4 to_linear(Color color);
Color from_linear(Vec4 linear);

}  // namespace diorama
