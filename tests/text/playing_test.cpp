// Effects in a real pseudo-terminal.

#include <sys/wait.h>

#include <csignal>
#include <format>

#include "support/pty.hpp"
#include "text/canvas.hpp"

namespace diorama::test {
namespace {

/// Prints a prompt, and then plays an effect on what `source` prints.
std::vector<std::string> playing(const std::string& arguments, const std::string& source = "printf 'Hello\\nthere'") {
  return {"/bin/bash", "-c", "echo '$ earlier'; exec " COMMAND " effect " + arguments + " < <(" + source + ")"};
}

bool wait_for_frames(Pty& pty) {
  return pty.wait_until([&] { return pty.output.find("\x1b[?2026l") != pty.output.rfind("\x1b[?2026l"); });
}

/// The scrollback, and the screen down to the cursor, below which nothing may be left.
Lines history_of(const Screen& screen) {
  Lines lines = screen.scrollback();
  for (int y = 0; y < screen.size().height; ++y) {
    if (y < screen.cursor().y || !screen.line(y).empty()) lines.push_back(screen.line(y));
  }
  return lines;
}

void expect_text_left(Pty& pty) {
  EXPECT_THAT(history_of(pty.screen), ElementsAre("$ earlier", "Hello", "there"));
  EXPECT_EQ(pty.screen.cursor().x, 0);
  EXPECT_TRUE(pty.is_restored());
}

TEST(Playing, PlaysBelowThePromptAndEndsOnTheText) {
  Pty pty(playing("globe --time 5.8"), {80, 40});
  ASSERT_TRUE(wait_for_frames(pty));
  EXPECT_FALSE(pty.screen.modes().alternate);
  EXPECT_EQ(pty.screen.line(0), "$ earlier");
  EXPECT_EQ(pty.wait_for_status(), 0);
  expect_text_left(pty);
}

TEST(Playing, AnyKeySkipsToTheEndAndStaysForTheShell) {
  for (const auto& [key, expected] :
       {std::pair{"x", "78"}, {" ", "20"}, {"\r", "0a"}, {"\x1b", "1b"}, {"\x1b[A", "1b 5b 41"}}) {
    std::vector<std::string> command = playing("logo --loop");
    // The shell prints all the input that is left, in hexadecimal.
    command.back() = std::format("({}); stty -icanon min 0; od -An -tx1; stty icanon", command.back());
    Pty pty(command);
    ASSERT_TRUE(wait_for_frames(pty));
    pty.type(key);
    EXPECT_EQ(pty.wait_for_status(), 0);
    EXPECT_THAT(history_of(pty.screen), ElementsAre("$ earlier", "Hello", "there", std::format(" {}", expected)));
    EXPECT_TRUE(pty.is_restored());
  }
}

TEST(Playing, OverSshFramesStayUnderOneMegabitPerSecond) {
  const auto start = std::chrono::steady_clock::now();
  Pty pty(playing("globe --loop --time 2", "seq 10000 10400 | xargs -n 12"), {80, 24}, {"SSH_TTY=/dev/pts/0"});
  ASSERT_TRUE(pty.wait_until([&] { return pty.output.size() > 100'000; }));
  // The last frame is sent before its time is charged.
  EXPECT_GT(std::chrono::steady_clock::now() - start, std::chrono::milliseconds(600));
}

TEST(Playing, ACommandTypedAheadStaysForTheShell) {
  Pty pty({"/bin/bash", "-c", "read first; echo Hi | " COMMAND " effect logo --loop; read second; echo got $second"});
  pty.type("one\ntwo\n");
  EXPECT_TRUE(pty.wait_for("got two"));
}

TEST(Playing, InterruptionLeavesTheText) {
  for (const int signal : {SIGINT, SIGTERM}) {
    Pty pty(playing("die --loop"), {60, 12});
    ASSERT_TRUE(wait_for_frames(pty));
    signal == SIGINT ? pty.type("\x03") : pty.signal(signal);
    const int status = pty.wait_for_status();
    EXPECT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == signal) << status;
    expect_text_left(pty);
  }
}

TEST(Playing, LongTextIsLeftWholeWhenInterrupted) {
  Pty pty(playing("ticker --loop", "seq 5000"));
  ASSERT_TRUE(wait_for_frames(pty));
  pty.type("\x03");
  EXPECT_TRUE(WIFSIGNALED(pty.wait_for_status()));
  Lines expected{"$ earlier"};
  for (int i = 1; i <= 5000; ++i) expected.push_back(std::to_string(i));
  EXPECT_EQ(history_of(pty.screen), expected);
}

TEST(Playing, PastTheEndOrOnADumbTerminalPrintsOnlyTheText) {
  for (const auto& [arguments, term] : {std::pair{"globe --time 99", "TERM=xterm"}, {"globe", "TERM=dumb"}}) {
    std::vector<std::string> command = playing(arguments);
    command.insert(command.begin(), {"/usr/bin/env", term});
    Pty pty(command);
    EXPECT_EQ(pty.wait_for_status(), 0);
    EXPECT_THAT(pty.screen.text(), testing::StartsWith("$ earlier\nHello\nthere\n\n"));
    EXPECT_THAT(pty.output, testing::EndsWith("Hello\r\nthere\r\n"));
  }
}

TEST(Playing, WithNoInputShowsTheSample) {
  Pty pty({COMMAND, "effect", "logo", "--time", "99"});
  EXPECT_EQ(pty.wait_for_status(), 0);
  EXPECT_EQ(pty.screen.line(0), "D I O R A M A");
}

}  // namespace
}  // namespace diorama::test
