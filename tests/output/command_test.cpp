#include <gmock/gmock.h>

#include <csignal>
#include <filesystem>
#include <thread>

#include "output/decoders.hpp"
#include "support/pty.hpp"
#include "support/sixel.hpp"

namespace diorama::test {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr const char* as_kitty = "\x1bP>|kitty(0.40.1)\x1b\\\x1b[6;16;8t\x1b_Gi=31;OK\x1b\\\x1b_Gi=32;OK\x1b\\";

/// The bytes of the file that a command saves.
std::string saved(const std::string& arguments, const std::string& extension) {
  const Outcome outcome = run_shell("f=$(mktemp --suffix=" + extension + ") && echo hello | " COMMAND " " + arguments +
                                    " -o $f; s=$?; cat $f; rm $f; exit $s");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return outcome.out;
}

TEST(Probing, AKittyGetsPixelsThatAreGoneAfterwardsWithTheirMemory) {
  for (const int signal : {0, SIGTERM, SIGUSR1, SIGALRM, SIGRTMIN}) {
    Pty pty({COMMAND, "demo"}, {40, 12});
    pty.first_replies = as_kitty;
    ASSERT_TRUE(pty.wait_until(
        [&] { return pty.output.contains("s=320,v=176,c=40,r=11,t=s;") && pty.output.ends_with("\x1b[c"); }));
    const std::size_t start = pty.output.find("r=11,t=s;") + 9;
    const std::string memory =
        "/dev/shm" + from_base64(pty.output.substr(start, pty.output.find('\x1b', start) - start));
    EXPECT_TRUE(std::filesystem::exists(memory));
    signal != 0 ? pty.signal(signal) : pty.type("q");
    pty.wait_for_status();
    EXPECT_THAT(pty.output.substr(pty.output.rfind("\x1b_G")), HasSubstr("a=d,d=I"));
    EXPECT_FALSE(std::filesystem::exists(memory));
    EXPECT_TRUE(pty.is_restored());
  }
}

TEST(Probing, ASilentTerminalStillGetsItsPicture) {
  Pty pty({COMMAND, "demo", "--still"});
  pty.answers = false;
  EXPECT_EQ(pty.wait_for_status(), 0);
  EXPECT_THAT(pty.output, HasSubstr("▀"));
  EXPECT_TRUE(pty.is_restored());
}

TEST(Probing, ALateReplyIsReadAndAKeyBeforeItIsKept) {
  Pty pty({COMMAND, "demo"});
  pty.answers = false;
  ASSERT_TRUE(pty.wait_until([&] { return pty.output.ends_with("\x1b[c"); }));
  pty.type("q");
  ASSERT_TRUE(pty.wait_for_quiet());
  pty.answers = true;
  EXPECT_EQ(pty.wait_for_status(), 0);
  EXPECT_TRUE(pty.is_restored());
}

TEST(Probing, OverSshAReplyAfterTheLocalTimeoutIsStillRead) {
  Pty pty({COMMAND, "demo", "--still", "--size", "8x4"}, {80, 24}, {"SSH_TTY=/dev/pts/0"});
  pty.answers = false;
  ASSERT_TRUE(pty.wait_until([&] { return pty.output.contains("\x1b[c"); }));
  std::this_thread::sleep_for(std::chrono::milliseconds(2500));
  pty.answers = true;
  EXPECT_EQ(pty.wait_for_status(), 0);
  EXPECT_TRUE(pty.is_restored());
  EXPECT_THAT(pty.screen.text(), Not(HasSubstr("^[")));
}

TEST(Probing, GnuScreenGetsNoControlStringsAndNoTruecolor) {
  Pty pty({COMMAND, "demo", "--still"}, {80, 24}, {"STY=1.pts-0.host"});
  EXPECT_EQ(pty.wait_for_status(), 0);
  for (const char* sequence : {"\x1bP", "\x1b]", "\x1b_", "38;2;"}) EXPECT_THAT(pty.output, Not(HasSubstr(sequence)));
  EXPECT_THAT(pty.output, HasSubstr("38;5;"));
}

TEST(Probing, AnotherTerminalWithTheTermOfScreenGetsAllQueries) {
  Pty pty({COMMAND, "demo", "--still"}, {80, 24}, {"TERM=screen-256color"});
  EXPECT_EQ(pty.wait_for_status(), 0);
  EXPECT_THAT(pty.output, HasSubstr("\x1b]11;?"));
  EXPECT_TRUE(pty.is_restored());
}

TEST(Probing, QuittingInTheMiddleOfAnImageWaitsOnlyForQueriesThatWereSent) {
  // An image is larger than the pseudo-terminal's buffer, so its query is still unsent when the key arrives.
  Pty pty({COMMAND, "demo", "--mode", "kitty", "--exact"}, {80, 40});
  ASSERT_TRUE(pty.wait_until([&] { return pty.output.contains("\x1b[?2026l\x1b[c"); }));
  const std::size_t offset = pty.output.rfind("\x1b[?2026l\x1b[c");
  ASSERT_TRUE(pty.wait_until([&] { return pty.output.find("\x1b[?2026h", offset) != std::string::npos; }));
  pty.type("q");
  ASSERT_TRUE(pty.wait_until([&] { return pty.output.contains("\x1b[?1049l"); }));
  const auto start = std::chrono::steady_clock::now();
  EXPECT_EQ(pty.wait_for_status(), 0);
  EXPECT_LT(std::chrono::steady_clock::now() - start, std::chrono::milliseconds(1500)) << "the reply timeout is 2 s";
  EXPECT_TRUE(pty.is_restored());
}

TEST(Probing, AStillLeavesWhatWasTypedAheadForTheShell) {
  Pty pty({"/bin/sh", "-c", "read first; " COMMAND " demo --still --size 8x4; read second; echo got $second"});
  pty.type("one\ntwo\n");
  EXPECT_TRUE(pty.wait_for("got two"));
}

TEST(Probing, WithoutUtf8EvenKittyGetsAscii) {
  Pty pty({COMMAND, "demo", "--still"}, {80, 24}, {"LANG=C"});
  pty.first_replies = as_kitty;
  EXPECT_EQ(pty.wait_for_status(), 0);
  EXPECT_THAT(pty.output, testing::Each(testing::Gt('\0')));
  EXPECT_THAT(pty.output, Not(HasSubstr("a=T")));
  EXPECT_THAT(pty.screen.text(), HasSubstr("|"));
}

TEST(Doctor, SaysWhatWasFound) {
  Pty pty({COMMAND, "doctor"}, {80, 40});
  pty.first_replies = std::string(as_kitty) + "\x1b]11;rgb:ff/ff/ff\a";
  EXPECT_EQ(pty.wait_for_status(), 0);
  for (const char* fact :
       {"kitty(0.40.1)", "8x16 pixels", "#ffffff, light", "up to octant", "mode        kitty", "braille", "a=T"})
    EXPECT_THAT(pty.output, HasSubstr(fact));
  EXPECT_TRUE(pty.is_restored());
  EXPECT_THAT(run_shell(COMMAND " doctor").out, testing::AllOf(HasSubstr("not asked"), Not(HasSubstr("\x1b"))));
}

TEST(Frames, TheLastIsExactAndTheRestAreCheaperUnlessAsked) {
  const std::string line = COMMAND " demo --frames 8 --mode sextant --color truecolor";
  const std::string thrifty = run_shell(line).out, exact = run_shell(line + " --exact").out;
  EXPECT_EQ(run_shell(line).out, thrifty);
  EXPECT_LT(thrifty.size(), exact.size());
  Screen one({80, 25}), other({80, 25});
  one.feed(thrifty);
  other.feed(exact);
  EXPECT_EQ(one.frame(), other.frame());
}

TEST(Files, PixelsInATerminalAreThoseOfAPng) {
  const Image png = decode_png(saved("demo --pixels 300x240 --background '#000000'", ".png"));
  const std::string line = COMMAND " demo --size 30x12 --background '#000000' --mode ";
  EXPECT_EQ(largest_error(from_kitty(run_shell(line + "kitty").out).image, png), 0);
  EXPECT_LE(largest_error(decode_sixel(run_shell(line + "sixel").out), png), 64);
}

TEST(Files, CellsAndEffectsBecomeImages) {
  const Image cells = decode_png(saved("demo --mode half --size 20x10", ".png"));
  EXPECT_EQ((Size{cells.width, cells.height}), (Size{240, 240}));
  EXPECT_EQ(cells.at(0, 0).a, 0);
  EXPECT_THAT(saved("effect logo --size 20x6 --time 99", ".svg"), HasSubstr(">hello<"));
  EXPECT_EQ(from_gif(saved("demo --frames 3 --pixels 64x48", ".gif")).hundredths, std::vector(3, 4));
  EXPECT_GT(from_gif(saved("effect logo --size 12x4 --fps 5", ".gif")).frames.size(), 5);
  EXPECT_EQ(run_shell(COMMAND " demo --mode kitty -o never.svg").status, 2);
  EXPECT_THAT(run_shell(COMMAND " demo --frames 99999 -o never.gif").err, HasSubstr("10000 frames"));
}

}  // namespace
}  // namespace diorama::test
