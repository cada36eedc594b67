#include "support/drawing.hpp"

namespace diorama::test {
namespace {

TEST(FrameToString, AColorFrameHasTheShapeOfAMonochromeOne) {
  const Scene scene = scene_of({.mesh = shapes::sphere()});
  const Camera camera = Camera::framing(scene, {});
  for (const Mode mode : {Mode::half, Mode::quadrant, Mode::sextant, Mode::octant}) {
    RenderOptions options{.size = {30, 15}, .mode = mode};
    options.dither = false;
    const std::string expected = must(render_to_string(scene, camera, options));
    ASSERT_THAT(expected, testing::HasSubstr("████████"));
    for (const ColorDepth colors : {ColorDepth::truecolor, ColorDepth::ansi256}) {
      options.colors = colors;
      EXPECT_EQ(must(render_to_frame(scene, camera, options)).to_string(), expected) << info(mode).name;
    }
  }
}

TEST(FrameToString, TheFrameBackgroundStaysBlank) {
  const Scene scene = scene_of({.mesh = shapes::box(Vec3{1})});
  RenderOptions options{.size = {8, 4}, .mode = Mode::quadrant};
  options.colors = ColorDepth::truecolor;
  options.background = 0x102030;
  EXPECT_EQ(must(render_to_frame(scene, square_on, options)).to_string(), "        \n  ████  \n  ████  \n        ");
}

TEST(FrameToString, TextOnABackgroundKeepsItsSpaces) {
  Frame frame({5, 1});
  frame.draw_text({0, 0}, "a b", {.foreground = 0xffffff, .background = 0x0000ff});
  EXPECT_EQ(frame.to_string(), "a b  ");
}

}  // namespace
}  // namespace diorama::test
