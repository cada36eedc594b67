#pragma once

#include <diorama/base/color.hpp>

namespace diorama {

inline Vec3 channels_of(Color color) { return {color.r, color.g, color.b}; }

/// From channels of 0 to 255.
inline Color color_from(Vec3 channels, std::uint8_t alpha = 255) {
  const glm::vec<3, std::uint8_t> rounded{glm::clamp(channels, 0.0F, 255.0F) + 0.5F};
  return {rounded.r, rounded.g, rounded.b, alpha};
}

inline float squared_distance(Vec3 a, Vec3 b) { return glm::dot(a - b, a - b); }

/// One colour laid over another, in sRGB, as terminals and image viewers do it.
inline Color over(Color top, Color under) {
  if (top.a == 0) return under;
  if (top.a == 255 || under.a == 0) return top;
  const float upper = top.a, lower = static_cast<float>(under.a * (255 - top.a)) / 255;
  return color_from((channels_of(top) * upper + channels_of(under) * lower) / (upper + lower),
                    static_cast<std::uint8_t>(std::lround(upper + lower)));
}

}  // namespace diorama
