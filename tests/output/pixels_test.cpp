#include <rapidcheck.h>

#include <diorama/diorama.hpp>
#include <diorama/runtime/memory.hpp>
#include <regex>

#include "output/decoders.hpp"
#include "support/drawing.hpp"
#include "support/screen.hpp"
#include "support/sixel.hpp"

namespace diorama::test {
namespace {

using testing::HasSubstr;
using testing::Not;

struct Knot {
  Scene scene;
  Node node = scene.add({.mesh = shapes::torus_knot()});
  RenderOptions options;
  Renderer renderer;

  explicit Knot(Mode mode) : options{.size = {20, 12}, .mode = mode} {}
  Picture& draw() { return *must(renderer.render(scene, {}, options)); }
};

std::size_t count_of(std::string_view text, std::string_view part) {
  std::size_t count = 0;
  for (std::size_t at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

TEST(Kitty, AStillHoldsEveryPixel) {
  Knot knot(Mode::kitty);
  Picture& picture = knot.draw();
  auto [keys, image] = from_kitty(to_still(picture, {.graphics = {.shared_memory = true}}));
  EXPECT_EQ(largest_error(image, picture.samples().to_image()), 0);
  EXPECT_EQ(keys["a"] + keys["o"] + keys["q"] + keys["c"] + keys["r"], "Tz22012");
  EXPECT_EQ(image.width, 200);
}

TEST(Kitty, AFrameInMotionLeavesOutOnlyEmptyCells) {
  Knot knot(Mode::kitty);
  knot.node.set_scale(Vec3{0.4F});
  knot.options.in_motion = true;
  Picture& picture = knot.draw();
  const std::string bytes(PixelWriter().update(picture, MemoryTerminal({20, 13}, {.graphics = {.kitty = true}})));
  std::smatch place;
  ASSERT_TRUE(std::regex_search(bytes, place, std::regex("\x1b\\[(\\d+)B\x1b\\[(\\d+)C\x1b_G")));
  auto [keys, part] = from_kitty(bytes);
  EXPECT_EQ(Size(part.width, part.height), Size(10 * std::stoi(keys["c"]), 20 * std::stoi(keys["r"])));
  EXPECT_LT(part.width, 150);
  Image whole{200, 240, Array<Color>(200 * 240, Color{})};
  for (int y = 0; y < part.height; ++y)
    std::copy_n(&part.at(0, y), part.width, &whole.at(10 * std::stoi(place[2]), 20 * std::stoi(place[1]) + y));
  EXPECT_EQ(largest_error(whole, picture.samples().to_image()), 0);
  EXPECT_THAT(bytes, testing::EndsWith("\x1b[H"));
}

TEST(Kitty, FramesShareMemoryUntilTheTerminalFallsBehind) {
  Knot knot(Mode::kitty);
  const MemoryTerminal terminal({20, 13}, {.graphics = {.kitty = true, .shared_memory = true}});
  PixelWriter writer;
  std::vector<std::pair<std::string, Image>> sent;
  for (int frame = 0; frame < 5; ++frame, knot.node.rotate(axis::y, 0.1)) {
    Picture& picture = knot.draw();
    sent.emplace_back(writer.update(picture, terminal), picture.samples().to_image());
    EXPECT_EQ(writer.update(picture, terminal), "");
  }
  for (const auto& [bytes, image] : sent) {
    KittyImage read = from_kitty(bytes);
    EXPECT_EQ(read.keys["t"], &bytes == &sent.back().first ? "" : "s");
    EXPECT_EQ(largest_error(read.image, image), 0);
  }
  EXPECT_THAT(std::string(writer.hide(terminal)), HasSubstr("a=d,d=I,i=1"));
}

TEST(Kitty, UnderTmuxPlaceholdersCarryTheImageRoundItsLabels) {
  Knot knot(Mode::kitty);
  Picture& picture = knot.draw();
  picture.frame().draw_text({8, 1}, "tip");
  const auto [passed, drawn] =
      through_tmux(to_still(picture, {.graphics = {.kitty_id = 0x02000007, .under_tmux = true}}));
  KittyImage read = from_kitty(passed);
  EXPECT_EQ(read.keys["U"] + " " + read.keys["i"], "1 33554439");
  EXPECT_EQ(count_of(drawn, "\U0010EEEE"), 20 * 12 - 3);
  // Row 1, column 11, and the id's high byte.
  EXPECT_THAT(drawn, HasSubstr("tip\x1b[38;5;7m\U0010EEEE\u030D\u034C\u030E\U0010EEEE"));
  EXPECT_EQ(read.image.at(95, 30).a, 0);
}

TEST(Iterm2, AStillIsAPngAndALargeOneComesInPieces) {
  Knot knot(Mode::iterm2);
  Picture& picture = knot.draw();
  const std::string still = to_still(picture, {});
  const std::string file = from_base64(still.substr(still.find(':') + 1, still.find('\a') - still.find(':') - 1));
  EXPECT_THAT(still, testing::StartsWith("\x1b]1337;File=inline=1;size=" + std::to_string(file.size()) +
                                         ";width=20;height=12"));
  EXPECT_EQ(largest_error(decode_png(file), picture.samples().to_image()), 0);

  Picture noise;
  Samples& samples = noise.redraw(must(Encoder::create({.mode = Mode::iterm2})));
  samples.reset({800, 400});
  for (std::uint32_t seed = 1; Color& color : samples.colors()) color = (seed = seed * 1664525 + 1013904223) >> 8;
  const std::string pieces = to_still(noise, {});
  EXPECT_EQ(count_of(pieces, "width=40;height=20"), 2);
  EXPECT_LT(pieces.find('\a'), 1 << 20);
}

TEST(Sixel, AnyImageOfFewColoursComesBackWithinAPercent) {
  EXPECT_TRUE(rc::check([] {
    const Size size{*rc::gen::inRange(1, 260), 6 * *rc::gen::inRange(1, 3)};
    Picture picture;
    Samples& samples = picture.redraw(must(Encoder::create({.mode = Mode::sixel, .cell_pixels = {1, 6}})));
    samples.reset(size);
    const auto within = [](int end) { return *rc::gen::resize(100, rc::gen::inRange(0, end)); };
    for (int lines = within(12); lines >= 0; --lines) {
      const Color color = *rc::gen::element(Color{0xff0000}, Color{0x000000}, Color{0x3366cc}, Color{0xe3ab7a});
      samples.draw_line({within(size.width), within(size.height)}, {within(size.width), within(size.height)}, {color},
                        0);
    }
    RC_ASSERT(largest_error(decode_sixel(to_still(picture, {})), samples.to_image()) <= 2);
  }));
}

TEST(Sixel, FramesCoverTheLastKeepTheirPaletteAndStayOffTheBottomRow) {
  Knot knot(Mode::sixel);
  knot.options.in_motion = true;
  knot.options.antialias = false;
  const MemoryTerminal terminal({20, 12}, {.background = {0x333333}, .graphics = {.sixel = true}});
  PixelWriter writer;
  std::map<std::string, std::string> palette;
  const std::regex definition("#(\\d+);2;([\\d;]+)");
  for (int frame = 0; frame < 6; ++frame, knot.node.rotate(axis::y, 0.3)) {
    Picture& picture = knot.draw();
    const std::string bytes(writer.update(picture, terminal));
    Image wanted = picture.samples().to_image(0x333333);
    wanted.height = 11 * 20 / 6 * 6;
    wanted.pixels.resize(static_cast<std::size_t>(wanted.width) * wanted.height);
    EXPECT_LE(largest_error(decode_sixel(bytes), wanted), 12);
    EXPECT_THAT(bytes, testing::EndsWith("\x1b[H"));
    for (std::sregex_iterator match(bytes.begin(), bytes.end(), definition), end; match != end; ++match)
      EXPECT_EQ(palette.emplace((*match)[1], (*match)[2]).first->second, (*match)[2]);
  }
  EXPECT_GT(palette.size(), 16);
}

TEST(Sixel, NoPieceHasAGapInItsPalette) {
  Knot knot(Mode::sixel);
  const std::string pieces = to_still(knot.draw(), {.graphics = {.largest_sixel = {150, 150}}});
  const std::regex piece_or_definition("q\"|#(\\d+);2;");
  int next = 0;
  for (std::sregex_iterator match(pieces.begin(), pieces.end(), piece_or_definition), end; match != end; ++match) {
    if ((*match)[1].matched) {
      EXPECT_EQ(std::stoi((*match)[1]), next++);
    } else {
      next = 0;
    }
  }
  EXPECT_GT(next, 16);
}

TEST(Sixel, KeepsToTheTerminalsLimitsAndStretchesACoarsePicture) {
  Knot knot(Mode::sixel);
  const std::string pieces = to_still(knot.draw(), {.graphics = {.sixel_colors = 16, .largest_sixel = {150, 150}}});
  EXPECT_EQ(count_of(pieces, "q\"1;1;100;120#"), 4);
  EXPECT_THAT(pieces, Not(HasSubstr("#16")));

  knot.options.cell_pixels = {5, 10};
  knot.options.background = 0x000000;
  Picture& coarse = knot.draw();
  const Image image = decode_sixel(to_still(coarse, {.cell_pixels = Size{10, 20}}));
  Image wanted{200, 240, Array<Color>(200 * 240)};
  const Image small = coarse.samples().to_image(0x000000);
  for (int i = 0; i < 200 * 240; ++i) wanted.pixels[i] = small.at(i % 200 / 2, i / 200 / 2);
  EXPECT_LE(largest_error(image, wanted), 12);
}

TEST(Pixels, TextIsWrittenAfterTheImageInAHole) {
  Knot knot(Mode::sixel);
  const MemoryTerminal terminal({20, 13}, {.graphics = {.sixel = true}});
  PixelWriter writer;
  for (int frame = 0; frame < 2; ++frame, knot.node.rotate(axis::y, 0.3)) {
    Picture& picture = knot.draw();
    picture.frame().draw_text({9, 6}, "A");
    const std::string bytes(writer.update(picture, terminal));
    EXPECT_EQ(decode_sixel(bytes).at(95, 130).a, 0);
    Screen screen({20, 13});
    screen.feed(bytes.substr(bytes.rfind("\x1b\\") + 2));
    EXPECT_EQ(screen.line(6), "         A");
  }
}

TEST(Pixels, AreChosenOnlyWhereTheyShowMore) {
  Knot knot(Mode::automatic);
  const Capabilities kitty{.graphics = {.kitty = true, .best = Mode::kitty}};
  EXPECT_EQ(prefer_pixels(kitty, knot.scene, {}), Mode::kitty);
  EXPECT_EQ(prefer_pixels({}, knot.scene, {}), Mode::automatic);
  EXPECT_EQ(prefer_pixels(kitty, knot.scene, {.colors = ColorDepth::ansi256}), Mode::automatic);
  EXPECT_EQ(prefer_pixels(kitty, knot.scene, {.mode = Mode::half}), Mode::half);
  must(knot.node.set_lettering(CharacterLook{}));
  EXPECT_EQ(prefer_pixels(kitty, knot.scene, {}), Mode::automatic);
  EXPECT_THAT(render_to_frame(knot.scene, {}, {.mode = Mode::sixel}), Fails(ErrorKind::invalid_options, "no glyphs"));
}

}  // namespace
}  // namespace diorama::test
