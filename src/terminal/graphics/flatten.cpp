#include "terminal/graphics/flatten.hpp"

#include <cstring>

#include "base/parallel.hpp"
#include "cells/blend.hpp"

namespace diorama {
namespace {

/// Copies a row, with `filler` in its empty pixels. Returns whether any is only partly covered.
bool fill_in(std::span<const Color> from, Color filler, std::span<Color> to) {
  // As whole words, so that the compiler can make the loop wide.
  const auto filler_bits = std::bit_cast<std::uint32_t>(filler);
  std::uint32_t partial = 0;
  for (std::size_t x = 0; x < to.size(); ++x) {
    std::uint32_t pixel = 0;
    std::memcpy(&pixel, &from[x], sizeof pixel);
    const std::uint32_t alpha = pixel >> 24, filled = alpha == 0 ? filler_bits : pixel;
    std::memcpy(static_cast<void*>(&to[x]), &filled, sizeof filled);
    partial |= (alpha + 1) & 254;
  }
  return partial != 0;
}

}  // namespace

Backdrop backdrop_for(const Picture& picture, const Capabilities& capabilities, bool replaces_another) {
  const Color own = picture.encoder().background();
  if (picture.encoder().mode() != Mode::sixel) return {own, own, {}};
  // Sixel has no alpha, and what it leaves out keeps the last frame's pixels.
  const Color screen = capabilities.background.a != 0 ? capabilities.background : Color{0x000000};
  if (own.a != 0) return {own, own, screen};
  if (replaces_another) return {screen, screen, screen};
  return {capabilities.background, {}, {}};
}

void flatten(Picture& picture, const Backdrop& backdrop, Image& image) {
  const Samples& samples = picture.samples();
  const Size per_cell = picture.encoder().samples_per_cell();
  const Frame& frame = picture.frame();
  image.width = samples.size().width;
  image.height = samples.size().height;
  image.pixels.resize(static_cast<std::size_t>(image.width) * image.height);
  parallel_ranges(image.height, 128, [&](std::size_t begin, std::size_t end) {
    for (int y = static_cast<int>(begin); y < static_cast<int>(end); ++y) {
      const std::span from = samples.colors().subspan(static_cast<std::size_t>(y) * samples.stride(), image.width);
      const std::span to(&image.at(0, y), image.width);
      const bool partial = fill_in(from, backdrop.behind_nothing, to);
      for (std::size_t x = 0; partial && backdrop.behind_edges.a != 0 && x < to.size(); ++x) {
        if (from[x].a % 255 != 0) to[x] = over(from[x], backdrop.behind_edges);
      }
      for (int x = 0; const Cell& cell : frame.row(y / per_cell.height)) {
        if (cell.glyph != Cell::see_through) {
          const bool blank = cell.glyph == U' ' && cell.background.a == 0;
          std::ranges::fill(to.subspan(x, per_cell.width), blank ? backdrop.behind_blanks : Color{});
        }
        x += per_cell.width;
      }
    }
  });
}

std::pair<Point, Size> cells_that_show(const Image& image, Size cell) {
  Point low{image.width, image.height}, high{-1, -1};
  const auto shows = [](Color pixel) { return pixel.a != 0; };
  for (int y = 0; y < image.height; ++y) {
    const std::span row(&image.at(0, y), image.width);
    const auto first = std::ranges::find_if(row, shows);
    if (first == row.end()) continue;
    const auto last = std::find_if(row.rbegin(), row.rend(), shows);
    low = {std::min(low.x, static_cast<int>(first - row.begin())), std::min(low.y, y)};
    high = {std::max(high.x, static_cast<int>(row.rend() - last) - 1), y};
  }
  if (high.y < 0) return {{}, {1, 1}};
  const Point corner{low.x / cell.width, low.y / cell.height};
  return {corner, {high.x / cell.width + 1 - corner.x, high.y / cell.height + 1 - corner.y}};
}

}  // namespace diorama
