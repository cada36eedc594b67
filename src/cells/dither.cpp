#include "cells/dither.hpp"

#include <diorama/cells/palette.hpp>

#include "cells/blend.hpp"
#include "cells/glyphs.hpp"
#include "cells/neighborhood.hpp"

namespace diorama {
namespace {

/// The mask of the samples of a cell for which `is_set(x, y, threshold)`. Thresholds are Bayer's, from 0 to 1.
template <class IsSet>
unsigned pattern_of(Point cell, Size per_cell, const IsSet& is_set) {
  constexpr std::array<std::array<int, 4>, 4> order{{{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}}};
  unsigned mask = 0;
  for (int y = 0; y < per_cell.height; ++y) {
    for (int x = 0; x < per_cell.width; ++x) {
      const int rank = order[(cell.y * per_cell.height + y) % 4][(cell.x * per_cell.width + x) % 4];
      mask |= static_cast<unsigned>(is_set(x, y, (static_cast<float>(rank) + 0.5F) / 16)) << (y * per_cell.width + x);
    }
  }
  return mask;
}

/// More dots for more light. Outlines, and so lines and points, keep all of theirs.
void dither_dots(const Samples& samples, Mode mode, bool dark_ink, Point point, Cell& cell) {
  constexpr float least_density = 0.07F;
  // Dots mix as light does, which goes about with the square of a brightness.
  const auto density_for = [&](float light) {
    return std::lerp(least_density, 1.0F, dark_ink ? 1 - light * light : light * light);
  };
  const Neighborhood around(samples, info(mode).samples, point);
  cell.glyph = glyph_table(mode)[pattern_of(point, info(mode).samples, [&](int x, int y, float threshold) {
    const int i = Neighborhood::place_of(x, y);
    return around.is_on_outline(i) || (around.coverage[i] >= min_coverage &&
                                       density_for(static_cast<float>(around.brightness[i]) / 255) > threshold);
  })];
  if (dark_ink) return;
  // The dots now carry part of the shading, so the colour carries less.
  const Vec3 color = channels_of(cell.foreground);
  const float room = 255 / std::max({color.r, color.g, color.b, 1.0F});
  cell.foreground = color_from(color * std::min(room, 1 / std::sqrt(density_for(cell.brightness))));
}

/// Two colours of a palette, whose mix comes near to another.
struct Pair {
  Color dark, bright;
};

Pair pair_of_256(Color color) {
  const Vec3 wanted = channels_of(color);
  const Color nearest = color_of_256(nearest_of_256(color));
  const Vec3 miss = wanted - channels_of(nearest);
  Color partner = nearest;
  float least = glm::dot(miss, miss);
  for (const Vec3 aim :
       {wanted + miss, wanted + miss * 4.0F, wanted + std::copysign(22.0F, miss.r + 2 * miss.g + miss.b)}) {
    const Color other = color_of_256(nearest_of_256(color_from(aim)));
    const Vec3 span = channels_of(other) - channels_of(nearest);
    const float share = std::clamp(glm::dot(miss, span) / (glm::dot(span, span) + 1e-3F), 0.0F, 1.0F);
    // The pattern itself is seen too, and most where its colours differ in hue.
    const float coarseness =
        0.1F * glm::dot(span, span) + 0.4F * squared_distance(span, Vec3{(span.r + span.g + span.b) / 3});
    const float error = squared_distance(miss, span * share) + share * (1 - share) * coarseness;
    if (error < least) std::tie(least, partner) = std::pair(error, other);
  }
  const bool is_darker = partner.r + partner.g + partner.b < nearest.r + nearest.g + nearest.b;
  return is_darker ? Pair{partner, nearest} : Pair{nearest, partner};
}

/// Themes change the 16 colours, so these are only the steps of one hue, as `nearest_of_16` knows them.
Pair pair_of_16(Color color) {
  const int high = std::max({color.r, color.g, color.b});
  const int hue = nearest_of_16(color) % 8;
  const bool grey = hue == 0 || hue == 7;
  const auto step = [&](int level) {
    return grey ? Color(level, level, level) : Color((hue & 1) * level, (hue >> 1 & 1) * level, (hue >> 2) * level);
  };
  const std::array levels = grey ? std::array{0, 110, 200, 255} : std::array{0, 0, 180, 255};
  const auto* const above = std::upper_bound(levels.begin() + 1, levels.end() - 1, high);
  return {step(above[-1]), step(*above)};
}

/// A cell with an edge in it keeps its glyph; a smooth one mixes two colours of the palette.
void dither_colors(const Samples& samples, const Encoder& encoder, Point point, Cell& cell) {
  const bool sixteen = encoder.colors() == ColorDepth::ansi16;
  const float edge = sixteen ? 110 : 56;
  const bool plain = cell.glyph == U' ';
  if (cell.background.a == 0 ||
      (!plain && squared_distance(channels_of(cell.foreground), channels_of(cell.background)) > edge * edge))
    return;
  const Size per_cell = encoder.samples_per_cell();
  const Color* const corner =
      &samples
           .colors()[static_cast<std::size_t>(point.y) * per_cell.height * samples.stride() + point.x * per_cell.width];
  const Color middle =
      plain ? cell.background : color_from((channels_of(cell.foreground) + channels_of(cell.background)) / 2.0F);
  const Pair pair = sixteen ? pair_of_16(middle) : pair_of_256(middle);
  const Vec3 dark = channels_of(pair.dark), span = channels_of(pair.bright) - dark;
  const unsigned mask = pattern_of(point, per_cell, [&](int x, int y, float threshold) {
    const Vec3 sample = channels_of(over(corner[y * samples.stride() + x], cell.background));
    if (!sixteen) return glm::dot(sample - dark, span) > threshold * glm::dot(span, span);
    const auto high = [](Vec3 color) { return std::max({color.r, color.g, color.b}); };
    return high(sample) - high(dark) > threshold * high(span);
  });
  cell = {glyph_table(encoder.mode())[mask], mask == 0 ? Color{} : pair.bright, pair.dark, cell.brightness};
}

}  // namespace

void dither(const Samples& samples, const Encoder& encoder, bool dark_ink, Frame& frame) {
  const bool dots = !info(encoder.mode()).blocks || encoder.colors() == ColorDepth::none;
  if (!dots && encoder.colors() == ColorDepth::truecolor) return;
  for_each_drawn_cell(frame, {.background = encoder.background()}, [&](Point point, Cell& cell) {
    dots ? dither_dots(samples, encoder.mode(), dark_ink, point, cell) : dither_colors(samples, encoder, point, cell);
  });
}

}  // namespace diorama
