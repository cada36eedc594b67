#include "cells/ascii.hpp"

#include <diorama/cells/mode.hpp>
#include <optional>

#include "cells/neighborhood.hpp"

namespace diorama {
namespace {

constexpr Size ascii_samples = info(Mode::ascii).samples;

/// A piece of a line in a cell, in samples from its top left.
struct Stroke {
  Vec2 slant;  ///< The cosine and sine of twice its angle, so that its two ends count the same.
  float height;
  float length;
};

struct StrokeGlyph {
  char32_t glyph;
  Stroke stroke;
};

/// Shallow lines step through the glyphs from `_` to `"`, which places them to a quarter of a row.
constexpr std::array<StrokeGlyph, 10> stroke_glyphs{{
    {U'|', {{-1, 0}, 2, 4}},
    {U'/', {{-0.3F, 0.95F}, 2, 4}},
    {U'\\', {{-0.3F, -0.95F}, 2, 4}},
    {U'_', {{1, 0}, 3.6F, 2}},
    {U'-', {{1, 0}, 2, 2}},
    {U'"', {{1, 0}, 0.6F, 2}},
    {U'.', {{0.3F, 0}, 3, 1.5F}},
    {U'\'', {{0.1F, 0.3F}, 0.8F, 1.2F}},
    {U',', {{0, 0.9F}, 3.3F, 1.2F}},
    {U'`', {{0, -0.9F}, 0.7F, 1.2F}},
}};

char32_t likest_glyph(const Stroke& stroke) {
  return std::ranges::min(stroke_glyphs, {},
                          [&](const StrokeGlyph& known) {
                            const Vec2 turn = known.stroke.slant - stroke.slant;
                            const float rise = known.stroke.height - stroke.height,
                                        stretch = known.stroke.length - stroke.length;
                            return 1.5F * glm::dot(turn, turn) + rise * rise + 0.15F * stretch * stretch;
                          })
      .glyph;
}

/// The line along the bright side of the edges in a cell, if it has edges that run one way.
std::optional<Stroke> stroke_in(const Neighborhood& around, bool on_outline) {
  // Any surface stands out from the background by more than the step that makes an edge.
  constexpr float unlit = 0.6F, edge_step = 0.14F;
  constexpr int below = Neighborhood::stride;
  std::array<float, 6 * below> ink;
  for (std::size_t i = 0; i < ink.size(); ++i)
    ink[i] = static_cast<float>(around.coverage[i]) / 255 * (unlit + (1 - unlit) / 255 * around.brightness[i]);
  const auto is_on_edge = [&](int i) {
    return on_outline ? around.is_on_outline(i) : ink[i] - Neighborhood::least_beside(ink, i) >= edge_step;
  };

  Stroke sum{};
  float strength = 0;
  for (int y = 0; y < ascii_samples.height; ++y) {
    for (int x = 0; x < ascii_samples.width; ++x) {
      const int i = Neighborhood::place_of(x, y);
      // Differences at the sample's four corners: unlike those across it, they see a line one sample wide.
      for (const int corner : {i, i - 1, i - below, i - below - 1}) {
        const float falling = ink[corner + below + 1] - ink[corner], rising = ink[corner + 1] - ink[corner + below];
        const Vec2 slope{falling + rising, falling - rising};
        sum.slant += Vec2{slope.y * slope.y - slope.x * slope.x, 2 * slope.x * slope.y};
        strength += glm::dot(slope, slope);
      }
      if (!is_on_edge(i)) continue;
      sum.height += static_cast<float>(y) + 0.5F;
      sum.length += 1;
    }
  }
  const float agreement = glm::length(sum.slant);
  if (sum.length < (on_outline ? 1 : 2) || (!on_outline && agreement < 0.7F * strength)) return std::nullopt;
  // A steep line that only clips a corner belongs to the cell beside this one.
  if (sum.length == 1 && sum.slant.x < -0.15F * strength) return std::nullopt;
  return Stroke{sum.slant / std::max(agreement, 1e-6F), sum.height / sum.length, sum.length};
}

}  // namespace

void draw_ascii(const Samples& samples, std::u32string_view ramp, bool dark_ink, Frame& frame) {
  // The first step of a ramp is for what is empty, so that the dark side of a model still shows.
  const int first = std::min<int>(1, static_cast<int>(ramp.size()) - 1), steps = static_cast<int>(ramp.size()) - first;
  for_each_drawn_cell(frame, {}, [&](Point point, Cell& cell) {
    if (cell.foreground.a == 0) return;
    const Neighborhood around(samples, ascii_samples, point);
    int covered = 0;
    for (int i = 0; i < 8; ++i)
      covered += static_cast<int>(around.coverage[Neighborhood::place_of(i % 2, i / 2)] >= min_coverage);
    const bool on_outline = std::ranges::min(around.coverage) < min_coverage;
    const auto [darkest, brightest] = std::ranges::minmax(around.brightness);
    const auto stroke = on_outline || brightest - darkest > 64 ? stroke_in(around, on_outline) : std::nullopt;
    if (stroke && (covered < 7 || stroke->length > 1)) {
      cell.glyph = likest_glyph(*stroke);
    } else if (covered > 2) {
      const float light = cell.brightness * std::sqrt(cell.brightness), density = dark_ink ? 1 - light : light;
      cell.glyph = ramp[first + std::min(static_cast<int>(density * static_cast<float>(steps)), steps - 1)];
    } else {
      cell.glyph = ramp[0];
    }
  });
}

}  // namespace diorama
