#include <diorama/formats/pictures.hpp>
#include <numeric>
#include <pugixml.hpp>

#include "output/decoders.hpp"
#include "support/drawing.hpp"

namespace diorama::test {
namespace {

Image plain(int width, int height, Color color = {}) {
  return {width, height, Array<Color>(static_cast<std::size_t>(width) * height, color)};
}

TEST(Painter, EveryBlockFillsThePartsThatItsMaskNames) {
  for (const Mode mode : {Mode::half, Mode::quadrant, Mode::sextant, Mode::octant}) {
    const auto [width, height] = info(mode).samples;
    for (unsigned mask = 0; mask < 1U << width * height; ++mask) {
      Frame frame({1, 1});
      frame.set({}, {glyph_for(mode, mask), {0xff0000}, {0x0000ff}});
      Image image = plain(4, 12);
      must(CellPainter().paint(frame, image));
      for (int i = 0; i < 48; ++i)
        ASSERT_EQ(image.pixels[i],
                  Color{(mask >> (i / 4 * height / 12 * width + i % 4 * width / 4) & 1) != 0 ? 0xff0000U : 0x0000ffU});
    }
  }
}

TEST(Painter, TextIsDrawnInItsCell) {
  Frame frame({3, 1});
  frame.draw_text({1, 0}, "_", {.foreground = {0x00ff00}});
  frame.draw_text({2, 0}, "^", {.foreground = {0x00ff00}});
  Image image = plain(36, 24);
  must(CellPainter().paint(frame, image));
  const auto ink = [&](int column, int half) {
    int sum = 0;
    for (int i = 0; i < 120; ++i) sum += image.at(12 * column + 1 + i % 10, 12 * half + i / 10).a;
    return sum;
  };
  EXPECT_EQ(ink(0, 0) + ink(0, 1) + ink(1, 0), 0);
  EXPECT_GT(ink(1, 1), 1000);
  EXPECT_GT(ink(2, 0), 1000 + ink(2, 1));
}

TEST(Svg, TextStaysTextAndBlocksAreShapes) {
  Frame frame({24, 2});
  frame.draw_text({0, 0}, "<script>&amp;\"]]>\x1b\uffff");
  frame.draw_text({0, 1}, "▀▀▀", {.foreground = {0x112233}});
  pugi::xml_document svg;
  ASSERT_TRUE(svg.load_string(encode_svg(frame).c_str()));
  EXPECT_THAT(svg.select_node("//text").node().text().get(), testing::StartsWith("<script>&amp;\"]]>?"));
  EXPECT_STREQ(svg.select_node("//path[@fill='#112233']").node().attribute("d").value(), "M0 12h36v6h-36z");
  EXPECT_EQ(svg.child("svg").attribute("height").as_int(), 48);
}

TEST(Gif, FramesComeBackAtTheirTimesWithNoTrail) {
  for (const Color background : {Color{}, Color{0x102030}}) {
    const auto image_at = [&](int frame) {
      Image image = plain(40, 30, background);
      for (int i = 0; i < 100; ++i) image.at(frame + i % 10, 5 + i / 10) = Color(200, 20 * (i % 10), 8 * frame);
      return image;
    };
    const Gif gif = from_gif(must(encode_gif({.frames = 12, .fps = 30, .transparent = background.a == 0}, image_at)));
    ASSERT_EQ(gif.frames.size(), 12);
    for (int i = 0; i < 12; ++i) EXPECT_LE(largest_error(gif.frames[i], image_at(i)), 8);
    EXPECT_EQ(std::accumulate(gif.hundredths.begin(), gif.hundredths.end(), 0), 40);
  }
  EXPECT_THAT(encode_gif({.frames = 10'001}, {}), Fails(ErrorKind::limit, "10000"));
}

}  // namespace
}  // namespace diorama::test
