#include <set>

#include "support/drawing.hpp"
#include "support/pty.hpp"

namespace diorama::test {
namespace {

TEST(Curses, DrawsInItsWindowWithTheColoursThatThereAre) {
  if (!HAS_CURSES) GTEST_SKIP() << "ncursesw was not found, so its adapter was not built";
  struct Case {
    const char* term;
    std::size_t least_colors, most_colors;
  };
  for (const auto& [term, least, most] :
       {Case{"TERM=xterm-256color", 6, 240}, Case{"TERM=xterm", 1, 8}, Case{"TERM=vt100", 0, 0}}) {
    Pty pty({EXAMPLES "in_curses"}, {80, 24}, {term});
    ASSERT_TRUE(pty.wait_for("q: quit")) << term;
    const std::size_t bytes = pty.output.size();
    EXPECT_TRUE(pty.wait_until([&] { return pty.output.size() > bytes + 3000; })) << term;
    pty.type(" ");
    EXPECT_TRUE(pty.wait_for_quiet());

    std::set<int> colors;
    int drawn = 0;
    for (int i = 0; i < 78 * 22; ++i) {
      const Point point{1 + i % 78, 1 + i / 78};
      drawn += pty.screen.cell(point) != Cell{} ? 1 : 0;
      if (const auto entry = pty.screen.palette_foreground(point)) colors.insert(*entry);
    }
    EXPECT_THAT(drawn, testing::AllOf(testing::Gt(200), testing::Lt(900))) << term;
    EXPECT_THAT(colors.size(), testing::AllOf(testing::Ge(least), testing::Le(most))) << term;
    EXPECT_THAT(pty.screen.line(0), testing::HasSubstr("q: quit"));
    pty.type("q");
    EXPECT_EQ(pty.wait_for_status(), 0);
  }
}

}  // namespace
}  // namespace diorama::test
