#include <diorama/diorama.hpp>
#include <map>

#include "support/drawing.hpp"

namespace diorama::test {
namespace {

std::pair<Mode, ColorDepth> chosen(std::map<std::string, std::string> environment) {
  environment.emplace("LANG", "en_GB.UTF-8");
  RenderOptions options;
  must(fit_to(Capabilities::from_environment([&](const char* name) { return std::string_view(environment[name]); }),
              options));
  return {options.mode, *options.colors};
}

TEST(Detection, PicksTheBestThatIsKnownToWork) {
  using std::pair;
  EXPECT_EQ(chosen({{"TERM", "xterm-kitty"}}), pair(Mode::sextant, ColorDepth::truecolor));
  EXPECT_EQ(chosen({{"TERM", "xterm-256color"}}), pair(Mode::quadrant, ColorDepth::ansi256));
  EXPECT_EQ(chosen({{"TERM", "tmux-256color"}, {"TERM_PROGRAM", "ghostty"}, {"COLORTERM", "24bit"}}),
            pair(Mode::quadrant, ColorDepth::truecolor));
  EXPECT_EQ(chosen({{"TERM", "vt220"}}), pair(Mode::ascii, ColorDepth::ansi16));
  EXPECT_EQ(chosen({{"TERM", "xterm-kitty"}, {"NO_COLOR", "1"}}), pair(Mode::ascii, ColorDepth::none));
  EXPECT_EQ(chosen({{"TERM", "xterm-kitty"}, {"LC_ALL", "C"}}), pair(Mode::ascii, ColorDepth::truecolor));
  EXPECT_EQ(chosen({{"TERM", "foot"}, {"LANG", "C"}, {"LC_CTYPE", "de_DE.utf8"}}),
            pair(Mode::sextant, ColorDepth::truecolor));
}

TEST(Detection, WhatATerminalLacksIsAnError) {
  const auto on_a_plain_terminal = [](RenderOptions options) {
    return fit_to({.unicode = false, .colors = ColorDepth::ansi256}, options);
  };
  EXPECT_THAT(on_a_plain_terminal({.mode = Mode::braille}),
              Fails(ErrorKind::unsupported_terminal, "braille needs Unicode"));
  EXPECT_THAT(on_a_plain_terminal({.mode = Mode::fixed}), Fails(ErrorKind::unsupported_terminal, "Unicode"));
  EXPECT_THAT(on_a_plain_terminal({.colors = ColorDepth::truecolor}),
              Fails(ErrorKind::unsupported_terminal, "colours"));
  EXPECT_TRUE(on_a_plain_terminal({.mode = Mode::fixed, .character = "#"}));
}

}  // namespace
}  // namespace diorama::test
