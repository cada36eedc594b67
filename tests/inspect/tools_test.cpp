// The viewer's tools, in a real pseudo-terminal.

#include <diorama/runtime/mouse_orbit.hpp>
#include <format>

#include "support.hpp"

namespace diorama::test {
namespace {

using testing::HasSubstr;
using testing::Not;

using Tools = CommandTest;

/// The point (x, y) of the box's front is at column 40 + 8 (x - 1) and row 12 - 4 (y - 1.5).
const std::string square_view = "diorama box.obj --ortho --eye 1,1.5,7 --target 1,1.5,4 --fov 90 --cell-aspect 2";
const Size square_size{80, 25};

TEST_F(Tools, ClicksNearCornersMeasureBetweenTheVertices) {
  Pty pty(session(square_view), square_size);
  ASSERT_TRUE(pty.wait_for("12 triangles"));
  // One inside the box, and one just outside it.
  pty.type(click({33, 17}) + click({48, 5}));
  EXPECT_TRUE(pty.wait_for("distance 3.60555  dx 2  dy 3  dz 0"));
  EXPECT_THAT(pty.screen.text(), HasSubstr("A vertex 0, 0, 4"));
  pty.type(click({40, 12}));
  EXPECT_TRUE(pty.wait_for("A surface 1.0"));
  after_keys(pty, click({2, 2}));
  EXPECT_THAT(pty.screen.text(), Not(HasSubstr("surface")));
}

TEST_F(Tools, ACutCanBeMeasured) {
  Pty pty(session(square_view + " --section z=2.5 --grid"), square_size);
  ASSERT_TRUE(pty.wait_for("section z=2.5"));
  pty.type(click({33, 17}));
  EXPECT_TRUE(pty.wait_for("A vertex 0, 0, 2.5"));
}

TEST_F(Tools, ADoubleClickMovesTheTargetAndMeasuresNothing) {
  Pty pty(session(square_view), square_size);
  ASSERT_TRUE(pty.wait_for("12 triangles"));
  after_keys(pty, click({47, 6}) + click({47, 6}));
  EXPECT_THAT(pty.screen.text(), Not(HasSubstr("vertex")));
  pty.type("Pq");
  EXPECT_EQ(pty.wait_for_status(), 0);
  EXPECT_THAT(pty.output, HasSubstr("--target 2,3,4"));
}

TEST(Clicks, AreToldFromDragsAndSlowOrDistantSecondClicks) {
  using Action = MouseEvent::Action;
  Clicks clicks;
  const auto click_at = [&](Point cell, double time, std::optional<Point> through = {}) {
    const std::chrono::duration<double> now(time);
    clicks.handle({.action = Action::press, .cell = cell}, now);
    if (through) clicks.handle({.action = Action::drag, .cell = *through}, now);
    return clicks.handle({.action = Action::release, .cell = cell}, now);
  };
  EXPECT_EQ(click_at({1, 1}, 0, Point{5, 5}), 0);
  EXPECT_EQ(click_at({1, 1}, 1), 1);
  EXPECT_EQ(click_at({1, 1}, 2), 1);
  EXPECT_EQ(click_at({9, 1}, 2.1), 1);
  EXPECT_EQ(click_at({9, 1}, 2.2), 2);
  EXPECT_EQ(click_at({9, 1}, 2.3), 1);
}

TEST_F(Tools, KeysMoveTheSectionByRoundStepsWithinTheModel) {
  Pty pty(session("diorama box.obj"));
  ASSERT_TRUE(pty.wait_for("12 triangles"));
  const Frame whole = after_keys(pty, "");
  for (const auto& [keys, readout] : std::vector<std::pair<std::string, std::string>>{
           {"x", "y=1.5 "}, {">>", "y=1.7 "}, {"{", "y=1.69"}, {"X", "y>=1.69"}, {"x" + std::string(99, '>'), "z=4"}}) {
    after_keys(pty, keys);
    EXPECT_THAT(pty.screen.line(22) + ' ', HasSubstr("section " + readout));
  }
  EXPECT_EQ(after_keys(pty, "xx"), whole);
}

TEST_F(Tools, TheListHidesAndIsolatesParts) {
  Pty pty(session("diorama pair.obj"));
  ASSERT_TRUE(pty.wait_for("24 triangles"));
  const Frame whole = after_keys(pty, "");
  pty.type("pj ");
  EXPECT_TRUE(pty.wait_for(">[ ] 2 right"));
  const Frame left = after_keys(pty, "p");
  EXPECT_NE(left, whole);
  EXPECT_EQ(after_keys(pty, "pj \rk\rp"), left);
  EXPECT_EQ(after_keys(pty, "p\rp"), whole);
}

TEST_F(Tools, TheListCoversNoReadout) {
  Pty pty(session("diorama pair.obj --section y=0.5"), {80, 7});
  ASSERT_TRUE(pty.wait_for("24 triangles"));
  after_keys(pty, "p");
  EXPECT_THAT(pty.screen.text(), testing::AllOf(HasSubstr("alone, or all"), HasSubstr("section y=0.5")));
}

TEST_F(Tools, MarkedEdgesAreCounted) {
  write("open.obj", box_obj({0, 0, 0}, {1, 1, 1}, false));
  Pty pty(session("diorama open.obj --grid --section y=0.5"));
  ASSERT_TRUE(pty.wait_for("10 triangles"));
  pty.type("e");
  EXPECT_TRUE(pty.wait_for("4 open edges"));
}

TEST_F(Tools, FilesAreSteppedThroughPastABadOne) {
  Pty pty(session("diorama --step box.obj absent.obj pair.obj"));
  ASSERT_TRUE(pty.wait_for("box.obj  1/3  12 triangles"));
  pty.type("pn");
  EXPECT_TRUE(pty.wait_for("absent.obj: No such file"));
  pty.type("xgep n");
  EXPECT_TRUE(pty.wait_for("pair.obj  3/3  24 triangles"));
  Pty together(session("diorama box.obj pair.obj"));
  ASSERT_TRUE(together.wait_for("box.obj and 1 more  36 triangles"));
  together.type("N");
  EXPECT_TRUE(together.wait_for("pair.obj  2/2"));
}

TEST_F(Tools, ThePrintedCommandDrawsTheSameView) {
  write("it's a $pair.obj", out("cat pair.obj"));
  write("far.obj", box_obj({5e6, 0, -1e7}, {5e6 + 2, 3, -1e7 + 4}));
  for (const auto& [arguments, keys] :
       std::vector<std::pair<std::string, std::string>>{{"it*.obj --light front", "llk+Lp pm"},
                                                        {"far.obj", "o++hhhhhhhhhhhhhJw"},
                                                        {"box.obj --roll 20", "lav3OA"},
                                                        {"pair.obj --roll -40", "lj"}}) {
    Pty pty(session("diorama " + arguments));
    ASSERT_TRUE(pty.wait_for("triangles"));
    const Frame shown = after_keys(pty, keys);
    pty.type("Pq");
    EXPECT_EQ(pty.wait_for_status(), 0);
    std::string line = pty.output.substr(pty.output.rfind("diorama "));
    line.erase(line.find('\r'));

    Pty again(session(line));
    ASSERT_TRUE(again.wait_for("triangles"));
    const Frame repeated = after_keys(again, "");
    int differing = 0;
    for (int i = 0; i < 80 * 24; ++i) differing += shown.at({i % 80, i / 80}) != repeated.at({i % 80, i / 80});
    EXPECT_LE(differing, 8) << line;
  }
}

TEST_F(Tools, TheHelpShowsEveryKeyHoweverSmallTheScreen) {
  Pty usual(session("diorama box.obj"));
  ASSERT_TRUE(usual.wait_for("12 triangles"));
  after_keys(usual, "?");
  EXPECT_THAT(usual.screen.text(), testing::AllOf(HasSubstr("zoom"), HasSubstr("close, clear or quit")));
  Pty small(session("diorama box.obj"), {45, 18});
  ASSERT_TRUE(small.wait_for("12 triangles"));
  small.type("??");
  EXPECT_TRUE(small.wait_for("close, clear or quit"));
}

}  // namespace
}  // namespace diorama::test
