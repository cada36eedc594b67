// What is written is replayed through libvterm, and must equal the frame.

#include <rapidcheck.h>

#include <diorama/diorama.hpp>

#include "support/drawing.hpp"
#include "support/screen.hpp"

namespace diorama::test {
namespace {

/// Runs of a few kinds of cell, so that every way of skipping, erasing and keeping colours comes up.
void scribble(Frame& frame) {
  const auto color = [] {
    return *rc::gen::element(Color{}, Color{}, Color{0x000000}, Color{0xff8007}, Color{0x0a64c8});
  };
  const auto within = [](int end) { return *rc::gen::resize(100, rc::gen::inRange(0, end)); };
  for (int runs = within(12); runs > 0; --runs) {
    const Point start{within(frame.size().width), within(frame.size().height)};
    const Cell cell =
        within(3) == 0 ? Cell{} : Cell{*rc::gen::element(U' ', U'x', U'▚', U'\U0001CD00'), color(), color()};
    frame.draw_line(start, {start.x + within(14), start.y}, cell);
  }
}

TEST(CellWriter, AnySeriesOfFramesReplaysExactly) {
  EXPECT_TRUE(rc::check([] {
    const Size size{*rc::gen::inRange(2, 30), *rc::gen::inRange(1, 6)};
    Screen screen(size);
    screen.feed("\x1b[H#\r");
    CellWriter writer;
    Frame frame(size);
    for (int step = 0; step < 8; ++step) {
      scribble(frame);
      screen.feed(writer.update(frame, ColorDepth::truecolor));
      RC_ASSERT(screen.frame() == as_shown(frame));
      RC_ASSERT((screen.cursor() == Point{}));
      RC_ASSERT(screen.has_plain_pen() && screen.scrollback().empty());
    }
  }));
}

TEST(CellWriter, ATurningModelReplaysExactlyInEveryMode) {
  Scene scene;
  Node knot = scene.add({.mesh = shapes::torus_knot()});
  for (const ModeInfo& mode : modes) {
    if (mode.pixels) continue;
    Screen screen({50, 20});
    CellWriter writer;
    for (int step = 0; step < 4; ++step, knot.rotate(axis::y, 0.2)) {
      const Frame frame = must(render_to_frame(scene, {}, {.size = {50, 20}, .mode = mode.mode}));
      screen.feed(writer.update(frame, ColorDepth::truecolor));
      ASSERT_EQ(screen.frame(), as_shown(frame)) << mode.name;
    }
  }
}

TEST(CellWriter, WritesOnlyWhatChanged) {
  Frame frame({80, 24});
  CellWriter writer;
  frame.draw_line({0, 0}, {79, 23}, {U'x', {0x102030}});
  writer.update(frame, ColorDepth::truecolor);
  EXPECT_EQ(writer.update(frame, ColorDepth::truecolor), "");
  frame.set({40, 2}, {U'y'});
  EXPECT_EQ(writer.update(frame, ColorDepth::truecolor), "\x1b[2B\x1b[40Cy\x1b[2A\r");
  writer.forget();
  EXPECT_GT(writer.update(frame, ColorDepth::truecolor).size(), 80);
}

TEST(Ansi, AStillReplaysExactlyWithoutMovingTheCursor) {
  const Frame frame =
      must(render_to_frame(scene_of({.mesh = shapes::torus_knot()}), {}, {.size = {40, 15}, .background = {0x102030}}));
  const std::string text = to_ansi(frame);
  for (std::size_t i = text.find('\x1b'); i != std::string::npos; i = text.find('\x1b', i + 1)) {
    ASSERT_EQ(text[text.find_first_not_of("0123456789;", i + 2)], 'm');
  }
  Screen screen({40, 15});
  screen.feed_lines(text.substr(0, text.size() - 1));
  EXPECT_EQ(screen.frame(), as_shown(frame));
  EXPECT_TRUE(screen.has_plain_pen());
}

TEST(Ansi, EachDepthUsesItsOwnColoursAndControlsStayOut) {
  Frame frame({2, 1});
  frame.row(0)[0] = {U'x', {0xff0000}, {0x000087}};
  frame.row(0)[1] = {U'\x1b'};
  EXPECT_EQ(to_ansi(frame, ColorDepth::truecolor), "\x1b[38;2;255;0;0;48;2;0;0;135mx\x1b[0m?\n");
  EXPECT_EQ(to_ansi(frame, ColorDepth::ansi256), "\x1b[38;5;196;48;5;18mx\x1b[0m?\n");
  EXPECT_EQ(to_ansi(frame, ColorDepth::ansi16), "\x1b[91;44mx\x1b[0m?\n");
  EXPECT_EQ(to_ansi(frame, ColorDepth::none), "x?\n");
}

}  // namespace
}  // namespace diorama::test
