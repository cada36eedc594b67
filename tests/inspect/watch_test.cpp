#include <fstream>
#include <thread>

#include "support.hpp"

namespace diorama::test {
namespace {

using testing::HasSubstr;

using Watching = CommandTest;

/// Longer than a reload waits for a whole file, and shorter than it waits for a doubtful one.
std::string screen_a_while_later(Pty& pty) {
  std::this_thread::sleep_for(std::chrono::milliseconds(500));
  pty.wait_for_quiet();
  return pty.screen.text();
}

TEST_F(Watching, FollowsWritesRenamesAndLinks) {
  out("mkdir real && mv box.obj real && ln -s real/box.obj link.obj");
  Pty pty(session("diorama --watch link.obj"));
  ASSERT_TRUE(pty.wait_for("12 triangles"));
  for (int round = 0; round < 2; ++round) {
    out("cp pair.obj real/new && mv real/new real/box.obj");
    EXPECT_TRUE(pty.wait_for("24 triangles"));
    write("real/box.obj", box_obj({0, 0, 0}, {1, 1, 1}, false));
    EXPECT_TRUE(pty.wait_for("10 triangles"));
  }
}

TEST_F(Watching, ReloadsATableWithTheSelectedColumns) {
  const std::string ambiguous_table = "x1,y1,z1,x2,y2,z2\n0,0,0,1,1,1\n1,1,1,2,3,4\n";
  write("a.csv", ambiguous_table);
  write("b.csv", ambiguous_table + "2,2,2,5,5,5\n");
  EXPECT_THAT(out("diorama info --json a.csv --columns x2,y2,6"), HasSubstr(R"("columns": ["x2", "y2", "z2"])"));
  Pty pty(session("diorama --watch --step a.csv b.csv --columns x2,y2,z2"));
  ASSERT_TRUE(pty.wait_for("2 points"));
  after_keys(pty, "n");
  ASSERT_TRUE(pty.wait_for("3 points"));
  write("b.csv", ambiguous_table + "2,2,2,5,5,5\n3,3,3,6,6,7\n");
  EXPECT_TRUE(pty.wait_for("4 points"));
}

TEST_F(Watching, KeepsTheCameraTheSectionAndTheHiddenParts) {
  Pty pty(session("diorama --watch pair.obj --hide right"));
  ASSERT_TRUE(pty.wait_for("24 triangles"));
  const Frame before = after_keys(pty, "ll--x");
  write("pair.obj", "o right\n" + box_obj({-9, 0, 0}, {-1, 9, 9}, false) + "o left\n" + box_obj({0, 0, 0}, {1, 1, 1}));
  EXPECT_TRUE(pty.wait_for("22 triangles"));
  const Frame after = after_keys(pty, "");
  for (int y = 0; y < 23; ++y) EXPECT_TRUE(std::ranges::equal(after.row(y), before.row(y))) << y;
}

TEST_F(Watching, KeepsTheLastGoodModelWhileAFileIsHalfWritten) {
  const std::string next = out("cat pair.obj");
  Pty pty(session("diorama --watch box.obj"));
  ASSERT_TRUE(pty.wait_for("12 triangles"));
  {
    // What has been written so far would read well.
    const std::size_t half = next.rfind("\nf") + 1;
    std::ofstream writer(folder / "box.obj");
    writer << next.substr(0, half) << std::flush;
    EXPECT_THAT(screen_a_while_later(pty), HasSubstr("12 triangles"));
    writer << next.substr(half);
  }
  EXPECT_TRUE(pty.wait_for("24 triangles"));

  write("box.obj", "v 0 0 0\nv 1 1 1\n");
  EXPECT_THAT(screen_a_while_later(pty), HasSubstr("24 triangles"));
  out("rm box.obj");
  EXPECT_TRUE(pty.wait_for("not reloaded: box.obj: No such file"));
  write("box.obj", "");
  EXPECT_TRUE(pty.wait_for("the file is empty"));
  EXPECT_THAT(pty.screen.text(), HasSubstr("24 triangles"));
  write("box.obj", "v 0 0 0\nv 1 1 1\n");
  EXPECT_TRUE(pty.wait_for("2 points"));
}

TEST_F(Watching, AFifoInPlaceOfTheFileIsReportedAndNotOpened) {
  Pty pty(session("diorama --watch box.obj"));
  ASSERT_TRUE(pty.wait_for("12 triangles"));
  out("rm box.obj && mkfifo box.obj");
  EXPECT_TRUE(pty.wait_for("not reloaded: box.obj: it is not a regular"));
  out("mv pair.obj box.obj");
  EXPECT_TRUE(pty.wait_for("24 triangles"));
}

TEST_F(Watching, AFifoThatWasReadOnceIsNotOpenedAgain) {
  out("mkfifo pipe.obj");
  Pty pty(session("sh -c 'cat box.obj >pipe.obj & exec diorama --watch pipe.obj'"));
  EXPECT_TRUE(pty.wait_for("12 triangles"));
}

TEST_F(Watching, SettingTheModificationTimeDoesNotDelayAReload) {
  Pty pty(session("diorama --watch box.obj"));
  ASSERT_TRUE(pty.wait_for("12 triangles"));
  const auto start = std::chrono::steady_clock::now();
  out("cp pair.obj box.obj && touch -cm box.obj");
  EXPECT_TRUE(pty.wait_for("24 triangles"));
  EXPECT_LT(std::chrono::steady_clock::now() - start, std::chrono::seconds(15)) << "an open file delays it by 30 s";
}

TEST_F(Watching, WritesNothingWhileNothingChanges) {
  Pty pty(session("diorama --watch box.obj --section y=1 --flaws --grid"));
  ASSERT_TRUE(pty.wait_for("watching"));
  after_keys(pty, "");
  const std::size_t bytes = pty.output.size();
  write("other.obj", "");
  screen_a_while_later(pty);
  EXPECT_EQ(pty.output.size(), bytes);
}

}  // namespace
}  // namespace diorama::test
