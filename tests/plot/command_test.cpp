// Plots of formulas, through the command.

#include <format>
#include <regex>

#include "plot/support.hpp"

namespace diorama::test {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST_F(Plot, EveryMeshFormatHoldsAClosedSolidInTheFormulasCoordinates) {
  for (const char* name : {"a.stl", "a.obj", "a.ply", "a.vert", "A.STL"}) {
    const Measures egg = saved("'(x-7)^2/4+y^2+z^2/9=1' --steps 48", name);
    EXPECT_NEAR(egg.volume.value_or(0) / (8 * std::numbers::pi), 1, 5e-3) << name;
    EXPECT_LT(glm::distance(egg.bounds.min, {5, -1, -3}), 0.02) << name;
  }
}

TEST_F(Plot, AMeshKeepsDoublesAndTheFormulasOwnScale) {
  const Measures ramp = saved("'3(x-1e9)+4y' --range x=1e9:1e9+1 --range y=0:2 --steps 4");
  EXPECT_EQ(ramp.triangles, 32);
  EXPECT_NEAR(ramp.area, 2 * std::sqrt(26), 1e-6);
  EXPECT_EQ(ramp.bounds.max, glm::dvec3(1e9 + 1, 2, 11));
}

TEST_F(Plot, RangesAreReadInEverySpelling) {
  for (const char* ranges : {"--range x=-pi:2*pi --range y=-1:1", "--range 'x = -pi : 2pi, y=-1:1'",
                             "--range=X=tau:-pi y=-1:1", "--range 'x=[-pi:2pi]' --range -1:1"}) {
    const Extent bounds = saved(std::format("--steps 2 {} -x", ranges)).bounds;
    EXPECT_EQ(bounds.min, glm::dvec3(-std::numbers::pi, -1, -2 * std::numbers::pi)) << ranges;
    EXPECT_EQ(bounds.max, glm::dvec3(2 * std::numbers::pi, 1, std::numbers::pi)) << ranges;
  }
}

TEST_F(Plot, AHeightIsTheSameHoweverItIsNamed) {
  const std::string plain = out("'-x^2+y'");
  for (const char* typed : {"'z = -x**2 + y'", "'f(x, y)=-x²+y'", "'y-x^2=Z'", "-- '-x^2+y'"})
    EXPECT_EQ(out(typed), plain) << typed;
}

TEST_F(Plot, DefaultRangesTakeInTheWholeShapeOnce) {
  for (const double radius : {0.05, 1.0, 5.0, 30.0, 700.0}) {
    const double area = 4 * std::numbers::pi * radius * radius;
    const Measures ball = saved(std::format("'x^2+y^2+z^2={}^2' --steps 32", radius));
    EXPECT_TRUE(ball.watertight()) << radius;
    EXPECT_NEAR(ball.area / area, 1, 0.01) << radius;
    EXPECT_NEAR(saved(std::format("'sqrt({}^2-x^2-y^2)'", radius), "a.ply").area / area, 0.5, 0.005) << radius;
  }
  EXPECT_NEAR(
      saved("'(sqrt(x^2+y^2)-8)^2+z^2=1'", "a.ply").volume.value_or(0) / (16 * std::numbers::pi * std::numbers::pi), 1,
      0.02);
  for (const char* sphere : {"'cos(u)sin(v)' 'sin(u)sin(v)' 'cos(v)'", "'(cos(u)cos(v), cos(u)sin(v), sin(u))'",
                             "'z=cos(u)' 'x=sin(u)cos(v)' 'y=sin(u)sin(v)'"})
    EXPECT_NEAR(saved(sphere, "a.stl").volume.value_or(0), 4 * std::numbers::pi / 3, 0.01) << sphere;
  EXPECT_LT(saved("'exp(-x^2-y^2)' --steps 4").bounds.max.x, 3.5);
  EXPECT_LE(saved("'sin(x^2+y^2)' --steps 4").bounds.max.x, 3);
}

TEST_F(Plot, ASavedSolidFacesOutwardsWhateverTheOrderOfItsParameters) {
  for (const char* height : {"'cos(v)'", "'-cos(v)'"}) {
    out(std::format("'cos(u)sin(v)' 'sin(u)sin(v)' {} --steps 8 -o a.vert", height));
    std::ifstream file(folder / "a.vert");
    int count = 0;
    for (glm::dvec3 a, b, c; file >> a.x >> a.y >> a.z >> b.x >> b.y >> b.z >> c.x >> c.y >> c.z; ++count)
      ASSERT_GT(glm::dot(a, glm::cross(b, c)), 0);
    EXPECT_EQ(count, 2 * 8 * 7);
  }
}

TEST_F(Plot, ACurveIsSavedAsLines) {
  for (const char* name : {"a.obj", "a.ply"})
    EXPECT_EQ(saved("'cos(u)' 'sin(u)' u --steps 50", name).lines, 50) << name;
  expect_refusal("'cos(u)' 'sin(u)' u -o a.stl", 2, "only triangles");
  EXPECT_FALSE(exists(folder / "a.stl"));
}

TEST_F(Plot, ACurveIsTheSameHoweverItIsTyped) {
  const std::string plain = out("'cos(u)' 'sin(u)' u --range u=0:9");
  for (const char* typed : {"'cos t, sin t, t' --range t=0:9", "'r(t) = <cos t, sin t, t>' --range 0:9",
                            "'(cos u), sin u, (u)' --range 0:9"})
    EXPECT_EQ(out(typed), plain) << typed;
}

TEST_F(Plot, AnInequalityIsDrawnAsItsBorder) {
  for (const char* ball : {"'x^2+y^2+z^2<=1'", "'1>x^2+y^2+z^2'"})
    EXPECT_NEAR(saved(std::format("{} --steps 48", ball)).volume.value_or(0), 4 * std::numbers::pi / 3, 0.02) << ball;
}

TEST_F(Plot, TimeMovesAFormulaThatUsesIt) {
  EXPECT_EQ(saved("x+t --time 100 --range 0:1 --steps 1").bounds.max.z, 101);
  EXPECT_NE(out("'sin(x+t)' --time 1"), out("'sin(x+t)'"));
  EXPECT_EQ(out("'sin(x)' --time 1"), out("'sin(x)'"));
  // The last of some frames is the still of its time.
  Screen played({80, 26}), still({80, 26});
  played.feed_lines(out("'sin(x+t)y' --frames 3 --fps 2"));
  still.feed_lines(out("'sin(x+t)y' --time 1"));
  EXPECT_EQ(played.text(), still.text());
}

TEST_F(Plot, EachAxisKeepsItsNameAndTwoWholeTicksAsTheViewTurns) {
  // No digit is drawn by the ramp, and each axis has numbers of its own.
  for (int degrees = 0; degrees < 360; degrees += 45) {
    const std::string picture = out(
        std::format("'x+y' --range x=10:20,y=300:400,z=0:900 --mode shade --ramp ' .:' --spin 1 --time {}", degrees));
    const auto count = [&](const char* pattern) {
      const std::regex word(std::format("(^|[^0-9a-z])({})(?![0-9a-z])", pattern));
      return std::distance(std::sregex_iterator(picture.begin(), picture.end(), word), {});
    };
    for (const char* name : {"x", "y", "z"}) EXPECT_EQ(count(name), 1) << picture;
    for (const char* ticks : {"1[0-9]|20", "3[0-9]0", "[2568]00"}) EXPECT_GE(count(ticks), 1) << picture;
    EXPECT_EQ(count("[0-9]+"), count("0|1[0-9]|20|[1-9][0-9]0")) << picture;
  }
}

TEST_F(Plot, TheBarRunsFromDarkToLightAndOnlyWhereThereIsColour) {
  Screen screen({100, 31});
  screen.feed_lines(out("xy --size 100x30 --color truecolor --mode braille"));
  std::vector<float> lights;
  for (int row = 0; row < 30; ++row) {
    for (int column = 0; column < 100; ++column) {
      if (const Cell cell = screen.cell({column, row}); cell.glyph == U'▀')
        lights.push_back(glm::dot(Vec3(to_linear(cell.foreground)), Vec3{0.2126, 0.7152, 0.0722}));
    }
  }
  EXPECT_GT(lights.size(), 20U);
  EXPECT_TRUE(std::ranges::is_sorted(lights, std::greater{}));
  EXPECT_THAT(out("xy --mode braille"), Not(HasSubstr("▀")));
  EXPECT_THAT(out("xy --mode braille --color truecolor --no-axes"),
              Not(testing::AnyOf(HasSubstr("▀"), HasSubstr("x"))));
}

TEST_F(Plot, GridLinesAreOptionalAndAnySizeIsDrawn) {
  EXPECT_NE(out("xy --grid"), out("xy"));
  EXPECT_EQ(out("u u^2 u^3"), out("u u^2 u^3 --mode braille"));
  for (const Size size : {Size{1, 1}, Size{3, 40}, Size{200, 2}}) {
    const std::string picture = out(std::format("1/x --grid --color 256 --size {}x{}", size.width, size.height));
    EXPECT_EQ(std::ranges::count(picture, '\n'), size.height) << picture;
    Screen screen({size.width + 1, size.height + 1});
    screen.feed_lines(picture);
    // The surface is drawn in block glyphs near the center; the axes are braille and the labels ASCII.
    int block_count = 0;
    for (int row = std::max(size.height / 2 - 1, 0); row <= size.height / 2; ++row) {
      const char32_t glyph = screen.cell({size.width / 2, row}).glyph;
      if (glyph >= U'▀' && glyph <= U'▟') ++block_count;
    }
    EXPECT_GT(block_count, 0) << picture;
  }
  for (const char* odd : {"0", "1e90x", "1e-80y", "'sin(x)^2+cos(x)^2'", "u 0 0", "x=1", "'sin(1e9xy)'", "'exp(100x)'"})
    EXPECT_THAT(out(odd), HasSubstr("z")) << odd;
}

TEST_F(Plot, WrongUsageIsRefusedWithItsCause) {
  expect_refusal("'x^2 = y +* z'", 2, "\n  x^2 = y +* z\n           ^");
  expect_refusal("u v 'u+w'", 2, "u v t pi");
  expect_refusal("x --range x=0:2pie+", 2, "\n  x=0:2pie+\n           ^");
  expect_refusal("x --range u=0:1", 2, "only for x, y, z");
  expect_refusal("x --range x=1:1", 2, "empty");
  expect_refusal("x --range x=0:1/0", 2, "not a number");
  expect_refusal("x --steps 99999999999", 2, "--steps");
  expect_refusal("x --steps 100000", 2, "up to 2048");
  expect_refusal("x=y --steps 1000", 2, "up to 512");
  expect_refusal("x y", 2, "got 2");
  expect_refusal("1 2 3", 2, "a curve in u");
  expect_refusal("'cos θ' u v", 2, "u v t pi");
  expect_refusal("x^2+y^2+z^2=-1", 1, "nothing");
}

TEST(PlotViewer, RestsUntilAKeyTurnsItAndGivesTheTerminalBack) {
  Pty pty({COMMAND, "plot", "sin(x)cos(y)", "--grid"});
  ASSERT_TRUE(pty.wait_for("51,200 triangles"));
  ASSERT_TRUE(pty.wait_for_quiet());
  const Frame first = pty.screen.frame();
  pty.type("llllll");
  ASSERT_TRUE(pty.wait_until([&] { return pty.screen.frame() != first; }));
  EXPECT_TRUE(pty.wait_for_quiet());
  pty.type("q");
  EXPECT_EQ(pty.wait_for_status(), 0);
  EXPECT_TRUE(pty.is_restored());
}

}  // namespace
}  // namespace diorama::test
