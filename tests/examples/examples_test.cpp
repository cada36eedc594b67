#include <fstream>
#include <sstream>

#include "support/drawing.hpp"
#include "support/pty.hpp"

namespace diorama::test {
namespace {

using testing::HasSubstr;

std::string contents_of(const std::string& path) { return (std::ostringstream() << std::ifstream(path).rdbuf()).str(); }

TEST(Examples, TheReadmesFirstIsSpin) {
  EXPECT_THAT(contents_of(ROOT "README.md"), HasSubstr("```cpp\n" + contents_of(ROOT "examples/spin.cpp") + "```"));
}

TEST(Examples, EachPrintsAPictureIntoAPipe) {
  for (const std::string name : {"custom_mode", "ink_three", "instances", "lights", "skin", "spin", "texture", "waves",
                                 ("load " ROOT "tests/formats/inputs/bom.obj")}) {
    const Outcome outcome = run_shell(EXAMPLES + name);
    EXPECT_EQ(outcome.status, 0) << name;
    EXPECT_GT(std::ranges::count_if(outcome.out, [](char byte) { return byte != ' ' && byte != '\n'; }), 100) << name;
  }
}

TEST(Examples, SpinMovesUntilQ) {
  Pty pty({EXAMPLES "spin"});
  EXPECT_TRUE(pty.wait_for("▀"));
  const Frame first = pty.screen.frame();
  EXPECT_TRUE(pty.wait_until([&] { return pty.output.size() > 100'000 && pty.screen.frame() != first; }));
  pty.type("q");
  EXPECT_EQ(pty.wait_for_status(), 0);
  EXPECT_TRUE(pty.is_restored());
}

TEST(Examples, AClickPicksTheShapeUnderIt) {
  Pty pty({EXAMPLES "picking"});
  EXPECT_TRUE(pty.wait_for("Click"));
  pty.type("\x1b[<0;22;12M");
  EXPECT_TRUE(pty.wait_for("ball at depth 4.0"));
}

}  // namespace
}  // namespace diorama::test
