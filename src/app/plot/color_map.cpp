#include "color_map.hpp"

#include <array>

namespace diorama::app {
namespace {

/// Oklab (Ottosson, 2020) is a space in which equal distances look equal.
Color from_oklch(float lightness, float chroma, float hue_degrees) {
  const float a = chroma * std::cos(glm::radians(hue_degrees)), b = chroma * std::sin(glm::radians(hue_degrees));
  const Vec3 roots =
      lightness + Vec3{0.39633778F, -0.10556135F, -0.08948418F} * a + Vec3{0.21580376F, -0.06385417F, -1.2914855F} * b;
  const Mat3 rgb_from_cones{{4.0767417F, -1.268438F, -0.00419609F},
                            {-3.3077116F, 2.6097574F, -0.7034186F},
                            {0.23096993F, -0.3413194F, 1.7076147F}};
  return from_linear(Vec4(glm::clamp(rgb_from_cones * (roots * roots * roots), 0.0F, 1.0F), 1));
}

}  // namespace

Color mapped_color(float share) {
  // The dark end still shows on black, and the light end on white.
  static const auto colors = [] {
    std::array<Color, 256> all{};
    for (std::size_t i = 0; i < all.size(); ++i) {
      const float along = static_cast<float>(i) / 255, off_middle = 2 * along - 0.95F;
      all[i] = from_oklch(std::lerp(0.48F, 0.89F, along), 0.115F + 0.07F * off_middle * off_middle,
                          std::lerp(295.0F, 98.0F, along));
    }
    return all;
  }();
  return colors[share > 0 ? static_cast<std::size_t>(std::min(share * 256, 255.0F)) : 0];
}

}  // namespace diorama::app
