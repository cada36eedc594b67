#include "support/drawing.hpp"
#include "support/pty.hpp"

namespace diorama::test {
namespace {

/// Where the cells with a colour of their own are.
Box painted(const Screen& screen) {
  Box cells;
  for (int y = 0; y < screen.size().height; ++y) {
    for (int x = 12; x < screen.size().width; ++x) {
      if (screen.cell({x, y}).background.a != 0) cells.add(Vec3(x, y, 0));
    }
  }
  return cells;
}

TEST(Ftxui, TheViewSpinsRestsOrbitsAndFillsItsBox) {
  if (!HAS_FTXUI) GTEST_SKIP() << "FTXUI was not found, so its adapter was not built";
  Pty pty({EXAMPLES "in_ftxui"});
  ASSERT_TRUE(pty.wait_for("Quit"));
  const std::size_t bytes = pty.output.size();
  EXPECT_TRUE(pty.wait_until([&] { return pty.output.size() > bytes + 100'000; })) << "it redraws with no input";

  pty.type(" ");
  EXPECT_TRUE(pty.wait_for_quiet()) << "an unchanged scene is not redrawn";
  const Frame resting = pty.screen.frame();
  EXPECT_NEAR(painted(pty.screen).center().x, 44, 6);

  pty.type("\x1b[<0;3;15M\x1b[<32;40;15M\x1b[<0;40;15m");
  EXPECT_TRUE(pty.wait_for_quiet());
  EXPECT_EQ(pty.screen.frame(), resting) << "a drag that starts outside is not the view's";
  pty.type("\x1b[<0;40;12M\x1b[<32;60;12M\x1b[<0;60;12m");
  EXPECT_TRUE(pty.wait_until([&] { return pty.screen.frame() != resting; }));

  pty.resize({140, 50});
  EXPECT_TRUE(pty.wait_until([&] { return painted(pty.screen).size().y > 30; }));
  pty.type("\x1b[B\r");
  EXPECT_EQ(pty.wait_for_status(), 0);
}

}  // namespace
}  // namespace diorama::test
