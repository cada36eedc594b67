// Rough pictures are replayed through libvterm, and compared with their samples.

#include <rapidcheck.h>

#include <diorama/diorama.hpp>

#include "support/drawing.hpp"
#include "support/screen.hpp"

namespace diorama::test {
namespace {

constexpr Size grid{48, 16};

/// The mean squared distance between the samples of a cell and what it shows; a miss in coverage is infinite.
float cell_error(const Picture& picture, Point point, const Cell& cell) {
  const Mode mode = picture.encoder().mode();
  const auto [width, height] = info(mode).samples;
  unsigned mask = 0;
  while (mask < 256 && glyph_for(mode, mask) != cell.glyph) ++mask;
  float sum = 0;
  for (int i = 0; i < width * height; ++i) {
    Color wanted = picture.samples().at({point.x * width + i % width, point.y * height + i / width}).color;
    if (wanted.a == 0) wanted = picture.encoder().background();
    const Color shown = (mask >> i & 1) != 0 ? cell.foreground : cell.background;
    if (shown.a != wanted.a || (shown.a == 0 && (mask >> i & 1) != 0)) return INFINITY;
    const Vec3 error = Vec3(shown.r, shown.g, shown.b) - Vec3(wanted.r, wanted.g, wanted.b);
    sum += glm::dot(error, error);
  }
  return sum / static_cast<float>(width * height);
}

struct Turning {
  Scene scene;
  Node knot = scene.add({.mesh = shapes::torus_knot()});
  RenderOptions options{.size = grid, .mode = Mode::sextant, .antialias = false, .in_motion = true};
  Renderer renderer;

  Picture& next(float step = 0.02F) {
    knot.rotate(axis::y, step);
    return *must(renderer.render(scene, {}, options));
  }
};

TEST(Thrift, ErrorsStayWithinThePriceAndLeaveNoTrail) {
  EXPECT_TRUE(rc::check([] {
    Turning turning;
    turning.options.size = {20, 8};
    turning.options.mode = *rc::gen::element(Mode::half, Mode::quadrant, Mode::sextant, Mode::octant);
    const float price = *rc::gen::element(1.0F, 6.0F, 2000.0F), step = *rc::gen::element(0.004F, 0.3F);
    Screen screen({20, 8});
    CellWriter writer;
    for (int frame = 0; frame < 6; ++frame) screen.feed(writer.update(turning.next(step), {.price = price}));
    Picture& picture = turning.next(step);
    screen.feed(writer.update(picture, {.price = price}));
    constexpr float most_bytes_for_a_cell = 48;
    for (int i = 0; i < 20 * 8; ++i) {
      const Point point{i % 20, i / 20};
      RC_ASSERT(cell_error(picture, point, screen.cell(point)) <=
                cell_error(picture, point, picture.frame().at(point)) + price * most_bytes_for_a_cell + 1);
    }
  }));
}

TEST(Thrift, SavesBytesLeavesNothingBehindAndEndsExact) {
  for (const Mode mode : {Mode::sextant, Mode::braille, Mode::ascii}) {
    for (const Color background : {Color{}, Color{0x203040}}) {
      Turning turning;
      turning.options.mode = mode;
      turning.options.background = background;
      Screen screen(grid);
      CellWriter writer, exact_writer;
      std::size_t bytes = 0, exact_bytes = 0;
      for (int frame = 0; frame < 20; ++frame) {
        Picture& picture = turning.next();
        const std::string_view update = writer.update(picture, {.price = 50});
        screen.feed(update);
        bytes += update.size();
        exact_bytes += exact_writer.update(picture.frame(), ColorDepth::truecolor).size();
        for (int i = 0; i < grid.width * grid.height; ++i) {
          const Point point{i % grid.width, i / grid.width};
          const Cell exact = picture.frame().at(point), empty{.background = background};
          ASSERT_TRUE(exact != empty || screen.cell(point) == empty);
          ASSERT_TRUE(info(mode).blocks || screen.cell(point).glyph == exact.glyph);
        }
      }
      EXPECT_LT(bytes, exact_bytes * 0.8) << info(mode).name;
      turning.options.in_motion = false;
      Picture& rest = turning.next(0);
      screen.feed(writer.update(rest, {.price = 50}));
      EXPECT_EQ(screen.frame(), as_shown(rest.frame()));
    }
  }
}

TEST(Thrift, TextAndExactPicturesAreNeverApproximated) {
  Turning turning;
  Screen screen(grid);
  CellWriter writer;
  for (std::uint8_t shade = 100; shade < 104; ++shade) {
    Picture& picture = turning.next();
    const Cell style{U'▌', {shade, 90, 90}, {20, shade, 20}};
    picture.frame().draw_text({14, 8}, "a▌b▌c▌d▌e▌f▌", style);
    screen.feed(writer.update(picture, {.price = 2000}));
    for (int x = 14; x < 26; ++x) ASSERT_EQ(screen.cell({x, 8}), picture.frame().at({x, 8}));
  }
  turning.options.exact = true;
  Picture& picture = turning.next();
  screen.feed(writer.update(picture, {.price = 2000}));
  EXPECT_EQ(screen.frame(), as_shown(picture.frame()));
}

TEST(Thrift, APaletteKeepsItsSilhouetteAtAnyPrice) {
  Turning turning;
  turning.options.colors = ColorDepth::ansi256;
  turning.options.dither = true;
  Screen screen(grid);
  CellWriter writer;
  for (int frame = 0; frame < 8; ++frame) {
    Picture& picture = turning.next(0.1F);
    screen.feed(writer.update(picture, {.price = 2000}));
    for (int i = 0; i < grid.width * grid.height; ++i) {
      const Point point{i % grid.width, i / grid.width};
      ASSERT_LT(cell_error(picture, point, screen.cell(point)), INFINITY);
    }
  }
}

TEST(Thrift, RunsBecomeCountsAndSlicesAddUp) {
  Frame frame;
  frame.reset(grid, {.background = {0x102030}});
  frame.draw_text({3, 2}, "aaaaaaaaaaaabbbbbcccccc");
  Screen screen(grid), sliced(grid);
  CellWriter counted, slicing;
  const std::string_view bytes = counted.update(frame, ColorDepth::truecolor, {.repeats = true});
  EXPECT_LT(bytes.size(), grid.width * grid.height / 2);
  screen.feed(bytes);
  EXPECT_EQ(screen.frame(), as_shown(frame));

  int slices = 0;
  do {
    sliced.feed(slicing.update(frame, ColorDepth::truecolor, {.most_bytes = 100}));
  } while (++slices < 99 && !slicing.finished());
  EXPECT_THAT(slices, testing::AllOf(testing::Gt(4), testing::Le(grid.height)));
  EXPECT_EQ(sliced.frame(), as_shown(frame));
}

}  // namespace
}  // namespace diorama::test
