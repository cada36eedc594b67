#pragma once

#include <diorama/base/color.hpp>
#include <vector>

namespace diorama {

/// Between two colours, in sRGB values; `share` runs from 0 to 1.
inline Color mix(Color from, Color to, float share) {
  const int weight = static_cast<int>(share * 256);
  const auto part = [&](int a, int b) { return static_cast<std::uint8_t>((a * 256 + (b - a) * weight + 128) >> 8); };
  return {part(from.r, to.r), part(from.g, to.g), part(from.b, to.b), part(from.a, to.a)};
}

/// Colours at even steps from 0 to 1. One stop is a fixed colour, and none is the terminal's own.
struct Gradient {
  std::vector<Color> stops{0x8a008a, 0x00d1ff, 0xffffff};

  /// `fraction` is clamped to 0 to 1.
  Color at(float fraction) const {
    if (stops.empty()) return {};
    const float place = fraction > 0 ? fraction * static_cast<float>(stops.size() - 1) : 0;
    if (!(place < static_cast<float>(stops.size() - 1))) return stops.back();
    const int before = static_cast<int>(place);
    return mix(stops[before], stops[before + 1], place - static_cast<float>(before));
  }
};

}  // namespace diorama
