// The viewer, in a real pseudo-terminal.

#include <sys/wait.h>

#include <csignal>
#include <thread>

#include "support/drawing.hpp"
#include "support/pty.hpp"

namespace diorama::test {
namespace {

using testing::HasSubstr;

const std::vector<std::string> viewing{COMMAND, INPUTS "bom.obj"};
const std::vector<std::string> flooding{COMMAND, "demo"};

Frame settled(Pty& pty) {
  EXPECT_TRUE(pty.wait_for_quiet());
  return pty.screen.frame();
}

Frame after(Pty& pty, std::string_view keys) {
  pty.type(keys);
  return settled(pty);
}

Frame opened(Pty& pty) {
  EXPECT_TRUE(pty.wait_for("12 triangles"));
  return settled(pty);
}

TEST(Viewer, AtRestShowsTheStillAndDoesNothing) {
  Pty pty(viewing);
  const Frame shown = opened(pty);
  Screen still({80, 24});
  still.feed_lines(run_shell(COMMAND " " INPUTS "bom.obj --size 80x23 --color truecolor").out);
  for (int y = 0; y < 23; ++y) EXPECT_TRUE(std::ranges::equal(shown.row(y), still.frame().row(y))) << y;

  const auto [bytes, ticks] = std::pair{pty.output.size(), pty.cpu_ticks()};
  after(pty, "z");
  settled(pty);
  EXPECT_EQ(pty.output.size(), bytes);
  EXPECT_LE(pty.cpu_ticks(), ticks + 1);
  pty.type("q");
  EXPECT_EQ(pty.wait_for_status(), 0);
  EXPECT_TRUE(pty.is_restored());
}

TEST(Viewer, KeysAndTheMouseMoveTheViewAndResetUndoesThem) {
  Pty pty(viewing, {60, 20});
  const Frame start = opened(pty);
  Frame last = start;
  for (const char* input : {"\x1b[C", "k", "+", "L", "\x1b[1;2A", "3", "\x1b[<0;9;9M\x1b[<32;19;7M\x1b[<0;19;7m",
                            "\x1b[<2;9;9M\x1b[<34;15;9M\x1b[<2;15;9m", "\x1b[<65;9;9M", "o"}) {
    pty.type(input);
    EXPECT_TRUE(pty.wait_until([&] { return pty.screen.frame() != last; })) << input;
    last = settled(pty);
  }
  pty.type("r");
  EXPECT_TRUE(pty.wait_until([&] { return pty.screen.frame() == start; }));
}

TEST(Viewer, SwitchesModeWireframeSpinAndHelp) {
  Pty pty(viewing);
  const Frame start = opened(pty);
  pty.type("mw");
  EXPECT_TRUE(pty.wait_for("sextant  wire"));
  pty.type("Mww?");
  EXPECT_TRUE(pty.wait_for("reset the view"));
  pty.type("\x1b");
  EXPECT_TRUE(pty.wait_until([&] { return pty.screen.frame() == start; }));
  pty.type("s");
  const std::size_t bytes = pty.output.size();
  EXPECT_TRUE(pty.wait_until([&] { return pty.output.size() > bytes + 20'000; }));
}

TEST(Viewer, TheDemoChangesModeWithLeftAndRight) {
  Pty pty(flooding);
  EXPECT_TRUE(pty.wait_for("quadrant"));
  pty.type("\x1b[D\x1b[D");
  EXPECT_TRUE(pty.wait_for("braille"));
  pty.type(" ");
  EXPECT_TRUE(pty.wait_for_quiet());
}

TEST(Viewer, FollowsResizesDownToOneCell) {
  Pty pty(viewing);
  const Frame start = opened(pty);
  for (const Size size : {Size{30, 10}, Size{2, 3}, Size{1, 1}}) {
    const std::size_t bytes = pty.output.size();
    pty.resize(size);
    EXPECT_TRUE(pty.wait_until([&] { return pty.output.find("\x1b[?2026l", bytes) != std::string::npos; }));
    EXPECT_TRUE(settled(pty) != Frame(size) || size.height == 1) << "the box is too small to cover one cell";
  }
  pty.resize({80, 24});
  EXPECT_TRUE(pty.wait_until([&] { return pty.screen.frame() == start; }));
}

TEST(Viewer, GivesTheTerminalBackAndEndsAsTheSignal) {
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGSEGV, SIGABRT, SIGUSR1, SIGALRM, SIGSYS, SIGRTMAX}) {
    Pty pty(flooding);
    ASSERT_TRUE(pty.wait_for("quit"));
    number == SIGINT ? pty.type("\x03") : pty.signal(number);
    const int status = pty.wait_for_status();
    EXPECT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == number) << number;
    EXPECT_TRUE(pty.is_restored()) << number;
  }
}

TEST(Viewer, GivesTheTerminalBackForTheLengthOfAStop) {
  Pty pty(viewing);
  const Frame start = opened(pty);
  for (int round = 0; round < 2; ++round) {
    pty.type("\x1a");
    EXPECT_TRUE(WIFSTOPPED(pty.wait_for_status()));
    EXPECT_TRUE(pty.is_restored());
    pty.signal(SIGCONT);
    EXPECT_TRUE(pty.wait_until([&] { return pty.screen.frame() == start && pty.screen.modes().mouse; }));
  }
  pty.type("q");
  EXPECT_EQ(pty.wait_for_status(), 0);
  EXPECT_TRUE(pty.is_restored());
}

TEST(Viewer, AStoppedJobCanBeKilled) {
  Pty pty({"/bin/bash", "-mc", COMMAND " demo; kill %1; while kill -0 %1; do sleep 0.1; done 2>/dev/null; echo gone"});
  ASSERT_TRUE(pty.wait_for("quit"));
  pty.type("\x1a");
  EXPECT_TRUE(pty.wait_for("gone"));
  EXPECT_TRUE(pty.is_restored());
}

TEST(Viewer, GivesTheTerminalBackWhileNothingIsRead) {
  for (const char* keys : {"q", "\x03\x03", ""}) {
    Pty pty(flooding, {300, 100});
    pty.answers = false;
    ASSERT_TRUE(pty.wait_for("quit"));
    std::this_thread::sleep_for(std::chrono::seconds(1));
    *keys != 0 ? pty.type(keys) : pty.signal(SIGTERM);
    EXPECT_NE(pty.wait_for_status(false), -1);
    EXPECT_TRUE(pty.is_restored());
  }
}

TEST(Viewer, SendsNoMoreFramesThanASlowLinkAcknowledges) {
  Pty pty(flooding);
  ASSERT_TRUE(pty.wait_until([&] { return pty.output.contains("\x1b[?2026l\x1b[c"); }));
  pty.answers = false;
  EXPECT_TRUE(pty.wait_for_quiet());
  pty.type("m");
  pty.answers = true;
  EXPECT_TRUE(pty.wait_for("sextant"));
}

TEST(Viewer, ReadsKeysFromTheTerminalWhileTheModelIsPiped) {
  Pty pty({"/bin/sh", "-c", "cat " INPUTS "bom.obj | " COMMAND " -"}, {80, 24}, {"LC_ALL=C", "NO_COLOR=1"});
  EXPECT_TRUE(pty.wait_for("standard input"));
  pty.type("mq");
  EXPECT_EQ(pty.wait_for_status(), 0);
  EXPECT_TRUE(std::ranges::none_of(pty.output, [](char byte) { return (byte & 0x80) != 0; }));
}

TEST(Viewer, ALongLoadShowsABarAndErasesIt) {
  Pty pty({"/bin/sh", "-c", "{ read line </dev/tty; cat " INPUTS "bom.obj; } | " COMMAND " info -"});
  EXPECT_TRUE(pty.wait_for_quiet());
  std::this_thread::sleep_for(std::chrono::seconds(1));
  pty.type("\n");
  EXPECT_EQ(pty.wait_for_status(), 0);
  EXPECT_THAT(pty.output, HasSubstr("Loading 100% [###"));
  EXPECT_THAT(pty.screen.text(), testing::Not(HasSubstr("Loading")));
}

TEST(Viewer, StillsAndFramesStayInTheScrollback) {
  for (const std::string how : {"--still", "--frames 3 --spin 40"}) {
    Pty pty({"/bin/sh", "-c",
             "seq 30; " COMMAND " " INPUTS "bom.obj --size 20x5 --mode fixed --char x " + how + "; printf after"});
    EXPECT_EQ(pty.wait_for_status(), 0);
    EXPECT_EQ(pty.screen.line(17), "30");
    EXPECT_THAT(pty.screen.line(20), HasSubstr("xxxx"));
    EXPECT_EQ(pty.screen.line(23), "after");
    EXPECT_TRUE(pty.is_restored());
  }
}

}  // namespace
}  // namespace diorama::test
