#include <set>

#include "support/drawing.hpp"

namespace diorama::test {
namespace {

SUITE_ON_EACH_TARGET(Encoding);

constexpr Color red{0xff0000}, blue{0x0000ff};

/// Samples from rows of text: r and b are colours, and a dot is empty.
Samples samples_of(const std::vector<std::string>& rows, float brightness = 1) {
  Samples samples({static_cast<int>(rows[0].size()), static_cast<int>(rows.size())});
  for (int y = 0; y < samples.size().height; ++y) {
    for (int x = 0; x < samples.size().width; ++x) {
      if (rows[y][x] != '.') samples.plot({x, y}, {rows[y][x] == 'r' ? red : blue, brightness, 1});
    }
  }
  return samples;
}

Frame encode(const Samples& samples, const Encoder::Options& options) {
  return must(Encoder::create(options)).encode(samples);
}

unsigned mask_of(Mode mode, char32_t glyph) {
  unsigned mask = 0;
  while (mask < 255 && glyph_for(mode, mask) != glyph) ++mask;
  return mask;
}

TEST(Glyphs, MatchTheirUnicodeNames) {
  const auto cells = [](std::string_view digits) {
    unsigned mask = 0;
    for (const char digit : digits) mask |= 1U << (digit - '1');
    return mask;
  };
  EXPECT_EQ(glyph_for(Mode::sextant, cells("1")), U'\U0001FB00');
  EXPECT_EQ(glyph_for(Mode::sextant, cells("235")), U'\U0001FB14');
  EXPECT_EQ(glyph_for(Mode::sextant, cells("23456")), U'\U0001FB3B');
  EXPECT_EQ(glyph_for(Mode::octant, cells("3")), U'\U0001CD00');
  EXPECT_EQ(glyph_for(Mode::octant, cells("23")), U'\U0001CD01');
  EXPECT_EQ(glyph_for(Mode::octant, cells("2345678")), U'\U0001CDE5');
  EXPECT_EQ(glyph_for(Mode::octant, cells("78")), U'▂');
  EXPECT_EQ(glyph_for(Mode::octant, cells("1368")), U'▚');
  EXPECT_EQ(glyph_for(Mode::braille, cells("2")), U'⠈');
  EXPECT_EQ(glyph_for(Mode::braille, cells("1357")), U'⡇');
  for (const ModeInfo& mode : modes) {
    if (!mode.unicode) continue;
    std::set<char32_t> glyphs;
    const unsigned masks = 1U << (mode.samples.width * mode.samples.height);
    for (unsigned mask = 0; mask < masks; ++mask) glyphs.insert(glyph_for(mode.mode, mask));
    EXPECT_EQ(glyphs.size(), masks) << mode.name;
  }
}

TEST_P(Encoding, WithoutColourEachCoveredSampleSetsItsBit) {
  const Samples samples = samples_of({"r...rb", ".b..rb", "rr...b", "rr...b"});
  const auto text = [&](Mode mode) { return encode(samples, {mode, ColorDepth::none, {}, "xy"}).to_string(); };
  EXPECT_EQ(text(Mode::fixed), "x   xx\n x  xx\nxx   x\nxx   x");
  EXPECT_EQ(text(Mode::half), "▀▄  ██\n██   █");
  EXPECT_EQ(text(Mode::quadrant), "▚ █\n█ ▐");
  EXPECT_EQ(text(Mode::braille), "⣵ ⢻");
}

TEST_P(Encoding, ShadeIndexesItsRampBySummedBrightness) {
  const std::vector<std::string> rows{"..r.rrrr", "..r.rrrr", "....r.rr", "....r.rr"};
  EXPECT_EQ(encode(samples_of(rows), {.mode = Mode::shade, .ramp = "012345678"}).to_string(), "0268");
  const Frame dim = encode(samples_of(rows, 0.5F), {.mode = Mode::shade, .ramp = "012345678"});
  EXPECT_EQ(dim.to_string(), "0134");
  EXPECT_NEAR(dim.at({1, 0}).brightness, 0.5, 0.01);
  EXPECT_EQ(dim.at({1, 0}).foreground, red);
}

TEST_P(Encoding, TheTerminalsBackgroundShowsRoundTheModelUnlessOneIsGiven) {
  const Samples samples = samples_of({"..r.rr", "..r.rr"});
  const Frame clear = encode(samples, {.mode = Mode::quadrant});
  EXPECT_EQ(clear.at({0, 0}), Cell{});
  EXPECT_EQ(clear.at({1, 0}), (Cell{U'▌', red, {}, 1}));
  EXPECT_EQ(clear.at({2, 0}), (Cell{U' ', {}, red, 1}));
  const Frame filled = encode(samples, {.mode = Mode::quadrant, .background = {0x000010}});
  EXPECT_EQ(filled.at({0, 0}), (Cell{U' ', {}, {0x000010}, 0}));
  EXPECT_EQ(filled.at({1, 0}), (Cell{U'▌', red, {0x000010}, 1}));
}

TEST_P(Encoding, TwoColoursComeWithinATenthOfADecibelOfTheBestSplit) {
  const Scene scene = scene_of({.mesh = shapes::torus_knot(), .look = {.specular = 0.6F}});
  for (const Mode mode : {Mode::half, Mode::quadrant, Mode::sextant, Mode::octant}) {
    Renderer renderer;
    Picture& picture = *must(renderer.render(scene, {}, {.size = {37, 14}, .mode = mode}));
    const Size per_cell = info(mode).samples;
    const int count = per_cell.width * per_cell.height;
    double ours = 0, best = 0;
    for (int i = 0; i < 37 * 14; ++i) {
      const Cell cell = picture.frame().at({i % 37, i / 37});
      if (cell.background.a == 0) continue;
      std::vector<Vec3> colors;
      colors.reserve(count);
      const auto vector_of = [](Color color) { return Vec3(color.r, color.g, color.b); };
      for (int k = 0; k < count; ++k) {
        colors.push_back(vector_of(
            picture.samples()
                .at({i % 37 * per_cell.width + k % per_cell.width, i / 37 * per_cell.height + k / per_cell.width})
                .color));
      }
      const auto error_of = [&](unsigned mask, Vec3 set, Vec3 unset) {
        double sum = 0;
        for (int k = 0; k < count; ++k)
          sum += std::pow(glm::distance(colors[k], (mask >> k & 1) != 0 ? set : unset), 2);
        return sum;
      };
      ours += error_of(mask_of(mode, cell.glyph), vector_of(cell.foreground), vector_of(cell.background));
      double least = INFINITY;
      for (unsigned mask = 1; mask < 1U << (count - 1); ++mask) {
        std::array<Vec4, 2> sums{};
        for (int k = 0; k < count; ++k) sums[mask >> k & 1] += Vec4(colors[k], 1);
        least = std::min(least,
                         error_of(mask, glm::round(Vec3(sums[1]) / sums[1].w), glm::round(Vec3(sums[0]) / sums[0].w)));
      }
      best += least;
    }
    EXPECT_LE(ours, best * std::pow(10, 0.01)) << info(mode).name;
  }
}

TEST_P(Encoding, ASphereIsRoundInEveryModeAndCellShape) {
  const Scene scene = scene_of({.mesh = shapes::sphere()});
  for (const ModeInfo& mode : modes) {
    if (mode.pixels) continue;
    for (const float aspect : {1.0F, 2.0F, 2.6F}) {
      const Frame frame = must(render_to_frame(
          scene, {}, {.size = {120, 40}, .cell_aspect = aspect, .mode = mode.mode, .lighting = Unlit{}}));
      Box cells;
      for (int i = 0; i < 120 * 40; ++i) {
        if (frame.at({i % 120, i / 120}).brightness > 0) cells.add(Vec3(i % 120, i / 120, 0));
      }
      const double rows = 40 * std::tan(std::asin(0.2)) / std::tan(glm::radians(17.5));
      EXPECT_NEAR(cells.size().y + 1, rows + 0.5, 1.5) << mode.name;
      EXPECT_NEAR(cells.size().x + 1, rows * aspect + 0.5, 1.5) << mode.name;
    }
  }
}

TEST(FrameBuffer, DrawsLinesAndTextAndIgnoresWhatIsOutside) {
  Frame frame({5, 3});
  frame.draw_line({-1'000'000'000, 2}, {1'000'000'000, 2}, {U'-'});
  frame.draw_line({0, 0}, {4, 2}, {U'*'});
  frame.set({9, 9}, {U'x'});
  frame.draw_text({2, 0}, "é\x1b[m");
  EXPECT_EQ(frame.to_string(), "* é?[\n **  \n---**");
  EXPECT_EQ(frame.at({-1, 0}), Cell{});
  frame.clear();
  EXPECT_EQ(frame, Frame({5, 3}));
}

TEST(SampleBuffer, KeepsTheNearestAndIgnoresWhatIsOutside) {
  Samples samples({5, 1});
  samples.draw_line({0, 0}, {4, 0}, {red, 1, 0.5F}, 0.5F);
  samples.draw_line({0, 0}, {8, 0}, {blue, 1, 0.9F}, -0.3F);
  samples.plot({0, 7}, {red, 1, 1});
  EXPECT_EQ(samples.to_image().pixels, (Array<Color>{blue, blue, blue, red, red}));
  EXPECT_EQ(samples.at({0, 7}), Sample{});
  samples.clear();
  EXPECT_EQ(samples.to_image(blue).at(2, 0), blue);
}

TEST(Colors, ParsePrintScaleAndAverage) {
  EXPECT_EQ(must(parse_color("#66CCff")), Color(0x66, 0xcc, 0xff));
  EXPECT_EQ(to_hex(must(parse_color("6cf"))), "#66ccff");
  for (const char* bad : {"", "#", "#12345", "#12345g", "-12345"})
    EXPECT_THAT(parse_color(bad), Fails(ErrorKind::invalid_options, "not a colour"));
  EXPECT_EQ(scaled(Color(200, 100, 0), 0.5F), Color(100, 50, 0));
  EXPECT_EQ(average(std::array{Color(10, 20, 30), Color(30, 40, 50)}), Color(20, 30, 40));
  for (int value = 0; value < 256; ++value) {
    const Color color(value, value, value, value);
    EXPECT_NEAR(srgb_of(to_linear(color).r), value, 0.01);
    EXPECT_EQ(from_linear(to_linear(color)), color);
  }
}

TEST(Palettes, EveryEntryOf256IsItsOwnNearestAndDarkHuesKeepTheirHue) {
  constexpr std::array<std::uint8_t, 6> steps{0, 95, 135, 175, 215, 255};
  for (int i = 0; i < 216; ++i) EXPECT_EQ(nearest_of_256({steps[i / 36], steps[i / 6 % 6], steps[i % 6]}), 16 + i);
  for (int i = 0; i < 24; ++i) EXPECT_EQ(nearest_of_256(Color(0x010101 * (8 + 10 * i))), 232 + i);
  EXPECT_EQ(nearest_of_16({0x300000}), 1);
  EXPECT_EQ(nearest_of_16({0x00ffff}), 14);
  EXPECT_EQ(nearest_of_16({0x404040}), 8);
}

}  // namespace
}  // namespace diorama::test
