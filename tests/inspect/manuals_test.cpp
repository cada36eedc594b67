// The help, the man page and the completions, read by the programs that they are for.

#include <format>
#include <sstream>

#include "support.hpp"

namespace diorama::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

using Manuals = CommandTest;

TEST_F(Manuals, HelpStartsWithExamplesAndFitsTwoScreens) {
  for (const char* command : {"", "view", "info", "plot", "effect", "demo", "doctor"}) {
    std::istringstream help(out(std::format("diorama {} --help", command)));
    int lines = 0;
    for (std::string line; std::getline(help, line); ++lines) EXPECT_LE(line.size(), 80U) << line;
    EXPECT_LE(lines, 66) << command;
  }
  EXPECT_THAT(out("diorama | head -n 3"), HasSubstr("diorama bunny.obj"));
  EXPECT_THAT(out("diorama --version"), testing::MatchesRegex("diorama [0-9.]+\n"));
  EXPECT_THAT(shell("diorama info a b").err, HasSubstr("Try 'diorama info --help'"));
}

TEST_F(Manuals, TheManPageIsCleanAndHasEveryOption) {
  const std::string page = out("diorama --generate man > page && mandoc -W error -T ascii page | sed 's/.\b//g'");
  std::istringstream options(
      out("for c in view info plot effect; do diorama $c --help; done | grep -o -e '--[a-z-]*'"));
  int count = 0;
  for (std::string option; options >> option; ++count) EXPECT_THAT(page, HasSubstr(option));
  EXPECT_GT(count, 40);
  EXPECT_THAT(page, HasSubstr("reset the view"));
}

/// What is typed before Tab, and the line after it.
const std::vector<std::pair<std::string, std::string>> completions{
    {"diorama eff", "diorama effect"},
    {"diorama effect glo", "diorama effect globe"},
    {"diorama pa", "diorama pair.obj"},
    {"diorama box.obj --sec", "diorama box.obj --section"},
    {"diorama box.obj --mode bra", "diorama box.obj --mode braille"},
    {"diorama view --color=tr", "diorama view --color=truecolor"},
    {"diorama info --j", "diorama info --json"},
    {"diorama demo -o pa", "diorama demo -o pair.obj"}};

void expect_completions(Pty& pty) {
  ASSERT_TRUE(pty.wait_for("ready>"));
  for (const auto& [typed, completed] : completions) {
    pty.type("\x15" + typed + '\t');
    ASSERT_TRUE(pty.wait_for("ready> " + completed)) << typed << '\n' << pty.screen.text();
  }
}

TEST_F(Manuals, BashCompletes) {
  write("rc", "source <(diorama --generate bash)\nPS1='ready> '\n");
  Pty pty(session("bash --rcfile rc"));
  expect_completions(pty);
}

TEST_F(Manuals, ZshCompletes) {
  out("mkdir .functions && diorama --generate zsh > .functions/_diorama");
  write(".zshrc", "fpath+=~/.functions\nautoload compinit\ncompinit -u\nPS1='ready> '\n");
  Pty pty(session("zsh -d"));
  expect_completions(pty);
}

TEST_F(Manuals, FishCompletes) {
  const auto offers = [&](const std::string& typed) {
    return out(std::format("fish --no-config -c 'diorama --generate fish | source; complete -C \"{}\"'", typed));
  };
  for (const auto& [typed, completed] : completions) {
    EXPECT_THAT(offers(typed), HasSubstr(completed.substr(completed.rfind(' ') + 1))) << typed;
  }
  EXPECT_THAT(offers("diorama info --"), AllOf(HasSubstr("--json"), Not(HasSubstr("--mode"))));
}

}  // namespace
}  // namespace diorama::test
