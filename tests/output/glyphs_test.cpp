#include <diorama/cells/palette.hpp>
#include <diorama/diorama.hpp>

#include "support/drawing.hpp"

namespace diorama::test {
namespace {

/// 32x16 cells of 2x4 samples, covered where `light_at` is not negative.
Frame cells_of(const Encoder::Options& options, const std::function<float(float, float)>& light_at) {
  Samples samples({64, 64});
  for (int i = 0; i < 64 * 64; ++i) {
    const Point point{i % 64, i / 64};
    const float light = light_at(static_cast<float>(point.x) + 0.5F, static_cast<float>(point.y) + 0.5F);
    if (light >= 0) samples.plot(point, {scaled(0xffffff, light), light});
  }
  return must(Encoder::create(options)).encode(samples);
}

char32_t first_in_row(const Frame& frame, int y) {
  return std::ranges::find_if(frame.row(y), [](const Cell& cell) { return cell.glyph != U' '; })->glyph;
}

int count_set(Mode mode, const Frame& frame) {
  int count = 0;
  for (int i = 0; i < 32 * 16; ++i) {
    unsigned mask = 0;
    while (glyph_for(mode, mask) != frame.at({i % 32, i / 32}).glyph) ++mask;
    count += std::popcount(mask);
  }
  return count;
}

TEST(Ascii, AnEdgeGetsTheGlyphOfItsSlope) {
  for (const auto& [lean, glyph] : {std::pair{0.0F, U'|'}, {0.5F, U'\\'}, {-0.5F, U'/'}}) {
    const Frame frame =
        cells_of({.mode = Mode::ascii}, [&](float x, float y) { return x > 32 + lean * (y - 32) ? 1.0F : -1.0F; });
    for (int y = 1; y < 15; ++y) EXPECT_EQ(first_in_row(frame, y), glyph) << lean;
    EXPECT_EQ(frame.at({31, 8}).glyph, U'@');
  }
}

TEST(Ascii, AShallowLineClimbsThroughTheRow) {
  const Frame frame = cells_of({.mode = Mode::ascii}, [](float x, float y) {
    return std::floor(y) == std::floor(7.99F - x / 16) ? 1.0F : -1.0F;
  });
  std::u32string seen;
  for (const int x : {3, 19, 27}) seen += frame.at({x, 1}).glyph;
  EXPECT_EQ(seen, U"_-\"");
}

TEST(Ascii, TheDarkSideAndALonePointStillShow) {
  EXPECT_EQ(cells_of({.mode = Mode::ascii}, [](float, float) { return 0.0F; }).at({5, 5}).glyph, U'.');
  EXPECT_EQ(cells_of({.mode = Mode::ascii, .light_screen = true}, [](float, float) { return 0.0F; }).at({5, 5}).glyph,
            U'@');
  EXPECT_NE(cells_of({.mode = Mode::ascii}, [](float x, float y) { return x == 8.5F && y == 9.5F ? 1.0F : -1.0F; })
                .at({4, 2})
                .glyph,
            U' ');
}

TEST(Dither, DotsFollowTheLightAndLinesKeepAllOfTheirs) {
  for (const Mode mode : {Mode::braille, Mode::octant}) {
    const Encoder::Options options{.mode = mode, .colors = ColorDepth::none, .dither = true};
    for (const float light : {0.0F, 0.5F, 0.75F, 1.0F})
      EXPECT_NEAR(count_set(mode, cells_of(options, [&](float, float) { return light; })) / 4096.0, light * light,
                  0.08);
    EXPECT_EQ(count_set(mode, cells_of(options, [](float x, float y) { return x == y ? 0.0F : -1.0F; })), 64);
  }
}

TEST(Dither, APatternStaysWhereItIsWhenItsShapeMoves) {
  const auto from = [](float left) {
    return cells_of({.mode = Mode::braille, .dither = true}, [=](float x, float) { return x > left ? 0.6F : -1.0F; });
  };
  const Frame before = from(10), after = from(13);
  for (int x = 8; x < 32; ++x) EXPECT_EQ(before.at({x, 3}), after.at({x, 3}));
}

TEST(Dither, APaletteMixesToTheGreyBetweenItsOwn) {
  for (const auto& [depth, grey] : {std::pair{ColorDepth::ansi256, 123.0F}, {ColorDepth::ansi16, 155.0F}}) {
    const Frame frame =
        cells_of({.mode = Mode::octant, .colors = depth, .dither = true}, [&](float, float) { return grey / 255; });
    const Cell cell = frame.at({0, 0});
    const auto entry = depth == ColorDepth::ansi16 ? nearest_of_16 : nearest_of_256;
    EXPECT_NE(entry(cell.foreground), entry(cell.background));
    EXPECT_NEAR(std::lerp(cell.background.g, cell.foreground.g, count_set(Mode::octant, frame) / 4096.0), grey, 1);
  }
}

}  // namespace
}  // namespace diorama::test
