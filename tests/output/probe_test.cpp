#include <rapidcheck.h>

#include <map>

#include "support/drawing.hpp"
#include "terminal/input.hpp"
#include "terminal/replies.hpp"

namespace diorama::test {
namespace {

using Variables = std::map<std::string, std::string>;

constexpr std::string_view xterm =
    "\x1b[3;1R\x1bP>|XTerm(379)\x1b\\\x1b]11;rgb:ffff/1c1c/0000\x1b\\\x1b[6;17;8t\x1b[4;408;640t\x1bP1+r524742=38\x1b\\"
    "\x1b[?1;0;256S\x1b[?2;0;1000;900S\x1b[3;1R\x1b[?63;1;2;4;6;9;15;22c";

Capabilities found(std::string bytes, Variables variables = {}, const std::optional<OuterTerminal>& outer = {}) {
  Replies replies{.outer = outer};
  replies.read(bytes);
  variables.insert({{"TERM", "xterm-256color"}, {"LANG", "C.UTF-8"}});
  return capabilities_from([&](const char* name) { return std::string_view(variables[name]); }, replies, {80, 24});
}

std::string named(const std::string& name, const std::string& more = "") {
  return "\x1bP>|" + name + "\x1b\\" + more + "\x1b[?62;c";
}

TEST(Probe, ReadsAllThatXtermSays) {
  const Capabilities has = found(std::string(xterm));
  EXPECT_EQ(has.colors, ColorDepth::truecolor);
  EXPECT_EQ(has.background, Color{0xff1c00});
  EXPECT_EQ(has.cell_pixels, (Size{8, 17}));
  EXPECT_EQ(has.finest_blocks, Mode::quadrant);
  EXPECT_EQ(has.graphics.best, Mode::sixel);
  EXPECT_EQ(has.graphics.largest_sixel, (Size{1000, 900}));
}

TEST(Probe, KeysAmongTheRepliesAreKeptHoweverTheReadsFall) {
  EXPECT_TRUE(rc::check([] {
    const std::string bytes = "j\x1b[A" + std::string(xterm.substr(0, 6)) + "é" + std::string(xterm.substr(6)) + "q";
    Replies replies;
    InputParser late;
    std::vector<Event> events;
    std::string held;
    for (std::size_t at = 0, count = 0; at < bytes.size(); at += count) {
      count = *rc::gen::inRange(1, 20);
      replies.read(held += bytes.substr(at, count));
      late.feed(bytes.substr(at, count), events);
    }
    RC_ASSERT(replies.complete && replies.name == "XTerm(379)" && replies.typed == "j\x1b[Aéq");
    RC_ASSERT((events == std::vector<Event>{KeyEvent{U'j'}, KeyEvent{key::up}, KeyEvent{U'é'}, KeyEvent{U'q'}}));
  }));
}

TEST(Probe, ANameIsBelievedOverVariablesAndItsVersionCounts) {
  EXPECT_EQ(found(named("kitty(0.39.1)")).finest_blocks, Mode::sextant);
  EXPECT_EQ(found(named("kitty(0.40.0)")).finest_blocks, Mode::octant);
  EXPECT_EQ(found(named("foot(1.20.2)")).finest_blocks, Mode::octant);
  EXPECT_EQ(found(named("ghostty 1.1.3")).colors, ColorDepth::truecolor);
  EXPECT_EQ(found(named("XTerm(379)"), {{"TERM_PROGRAM", "ghostty"}}).finest_blocks, Mode::quadrant);
  EXPECT_EQ(found(named("Other 9"), {{"TERM_PROGRAM", "WezTerm"}}).graphics.best, std::nullopt);
}

TEST(Probe, BlockGlyphsFollowTheVersionThatDrawsThem) {
  for (const auto& [name, expected] : {std::pair{"ghostty 1.1.1", Mode::sextant},
                                       {"ghostty 1.1.2", Mode::octant},
                                       {"ghostty 1.2.0-main+abc", Mode::octant},
                                       {"VTE(7600)", Mode::sextant},
                                       {"VTE(7800)", Mode::octant},
                                       {"xterm.js(6.0.0)", Mode::quadrant}}) {
    EXPECT_EQ(found(named(name)).finest_blocks, expected) << name;
    EXPECT_EQ(found(named(name)).colors, ColorDepth::truecolor) << name;
  }
  EXPECT_EQ(found("", {{"TERM_PROGRAM", "vscode"}}).finest_blocks, Mode::quadrant);
  EXPECT_EQ(found("", {{"TERM", "xterm-ghostty"}}).finest_blocks, Mode::sextant);
  EXPECT_EQ(found("", {{"TERM_PROGRAM", "ghostty"}, {"TERM_PROGRAM_VERSION", "1.1.3"}}).finest_blocks, Mode::octant);
  EXPECT_EQ(found("", {{"TERM", "alacritty"}}).finest_blocks, Mode::quadrant);
  EXPECT_EQ(found("\x1b[>0;2200;1c\x1b[?6c", {{"TERM", "alacritty"}}).finest_blocks, Mode::quadrant);
  EXPECT_EQ(found("\x1b[>0;2300;1c\x1b[?6c", {{"TERM", "alacritty"}}).finest_blocks, Mode::sextant);
}

TEST(Probe, AVteWithoutXtversionIsIdentifiedByItsAttributes) {
  const Capabilities over_ssh = found("\x1b[>65;7006;1c\x1b[?65;1;9c");
  EXPECT_EQ(over_ssh.finest_blocks, Mode::sextant);
  EXPECT_EQ(over_ssh.colors, ColorDepth::truecolor);
  EXPECT_EQ(found("\x1b[>65;5803;1c\x1b[?65;1;9c").finest_blocks, Mode::quadrant);
  EXPECT_EQ(found("", {{"VTE_VERSION", "7006"}}).finest_blocks, Mode::sextant);
  // Other terminals that inherit the variable.
  EXPECT_EQ(found("\x1b[>85;95;0c\x1b[?1;2c", {{"VTE_VERSION", "7800"}}).finest_blocks, Mode::quadrant);
  EXPECT_EQ(found("\x1b[?6c", {{"VTE_VERSION", "7800"}, {"TERM", "st-256color"}}).finest_blocks, Mode::quadrant);
}

TEST(Probe, WindowsTerminalHasTruecolorAndQuadrants) {
  const Capabilities over_ssh = found("\x1b[6;20;10t\x1b[?61;4;6;7;14;21;22;23;24;28;32;42;52c");
  EXPECT_EQ(over_ssh.colors, ColorDepth::truecolor);
  EXPECT_EQ(over_ssh.finest_blocks, Mode::quadrant);
  EXPECT_EQ(over_ssh.graphics.best, Mode::sixel);
  EXPECT_EQ(found("\x1b[?1;0c", {{"WT_SESSION", "1b2c"}}).colors, ColorDepth::truecolor);
  EXPECT_EQ(found("\x1b[?1;0c").colors, ColorDepth::ansi256);
}

TEST(Probe, ZellijGetsPixelsOnlyFromVersion45) {
  const std::string sixel = "\x1b\\\x1b[6;17;8t\x1b[?62;4c";
  const Capabilities old_version = found("\x1bP>|Zellij(4301)" + sixel, {{"TERM", "xterm-kitty"}});
  EXPECT_FALSE(old_version.graphics.sixel);
  EXPECT_EQ(old_version.graphics.best, std::nullopt);
  EXPECT_EQ(old_version.colors, ColorDepth::truecolor);
  EXPECT_EQ(found("\x1bP>|Zellij(4500)" + sixel).graphics.best, Mode::sixel);
  EXPECT_EQ(found(named("Zellij(4500)", "\x1b_Gi=31;OK\x1b\\")).graphics.best, Mode::kitty);
}

TEST(Probe, GnuScreenHasNoTruecolorWhateverItInherits) {
  const std::string screen = "\x1b[>83;40900;0c\x1b[?1;2c";
  EXPECT_EQ(found(screen, {{"TERM", "screen-256color"}, {"COLORTERM", "truecolor"}}).colors, ColorDepth::ansi256);
  EXPECT_FALSE(found(screen, {{"TERM", "screen"}, {"TMUX", "outer"}}).graphics.under_tmux);
  const Capabilities unprobed = found("", {{"STY", "1.pts"}, {"COLORTERM", "truecolor"}, {"TERM_PROGRAM", "ghostty"}});
  EXPECT_EQ(unprobed.colors, ColorDepth::ansi256);
  EXPECT_EQ(unprobed.finest_blocks, Mode::quadrant);
  EXPECT_EQ(found(named("kitty(0.40.0)"), {{"STY", "1.pts"}}).colors, ColorDepth::truecolor) << "started from screen";
}

TEST(Probe, PixelsNeedAnAnswer) {
  EXPECT_EQ(found("", {{"TERM", "xterm-kitty"}}).graphics.best, std::nullopt);
  const Graphics remote =
      found(named("kitty(0.26.5)", "\x1b_Gi=31;OK\x1b\\\x1b_Gi=32;EBADF:no such file\x1b\\")).graphics;
  EXPECT_EQ(remote.best, Mode::kitty);
  EXPECT_FALSE(remote.shared_memory);
  EXPECT_EQ(found(named("WezTerm 20240203", "\x1b_Gi=31;OK\x1b\\")).graphics.best, Mode::iterm2);
  EXPECT_EQ(found(named("xterm.js(5.5.0)")).graphics.best, std::nullopt);
  EXPECT_EQ(found("\x1b[6;17;8t\x1b[?1;0;16S\x1b[?63;4c").graphics.best, std::nullopt);
}

TEST(Probe, UnderTmuxTheOuterTerminalDecides) {
  const Variables tmux{{"TERM", "tmux-256color"}, {"TERM_PROGRAM", "tmux"}};
  const Capabilities alone = found("\x1bP>|tmux 3.4\x1b\\\x1b[6;17;8t\x1b[?1;2;4c", tmux);
  EXPECT_EQ(alone.graphics.best, std::nullopt);
  EXPECT_EQ(alone.colors, ColorDepth::ansi256);
  const Capabilities passed = found(named("kitty(0.40.0)"), tmux, OuterTerminal{"xterm-kitty", true, false, true});
  EXPECT_EQ(passed.graphics.best, Mode::kitty);
  EXPECT_TRUE(passed.graphics.under_tmux);
  EXPECT_EQ(passed.finest_blocks, Mode::sextant);
  EXPECT_FALSE(found(named("kitty(0.40.0)"), tmux, OuterTerminal{"xterm-kitty", true, false, false}).graphics.kitty);
  EXPECT_FALSE(found(named("kitty(0.26.5)"), tmux, OuterTerminal{"xterm-kitty", true, false, true}).graphics.kitty);
}

}  // namespace
}  // namespace diorama::test
