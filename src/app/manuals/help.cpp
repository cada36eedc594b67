#include <format>

#include "manuals.hpp"

namespace diorama::app {
namespace {

constexpr std::size_t help_width = 80, help_column = 24;

/// Carries on from the end of `line`, breaking between words.
std::string flowed(std::string line, const std::vector<std::string_view>& words, std::size_t indent) {
  std::string text;
  for (const std::string_view word : words) {
    if (line.size() + 1 + word.size() > help_width) text += std::exchange(line, std::string(indent - 1, ' ')) + '\n';
    line.append(" ").append(word);
  }
  return text + line + '\n';
}

/// What follows an example flows in its own column.
std::string introduction_lines(std::string_view introduction) {
  std::string text;
  for (const std::string_view line : pieces_of(introduction, '\n')) {
    const std::size_t column = explanation_column(line);
    if (column == 0) {
      text += std::format("{}\n\n", line);
    } else {
      text += flowed(std::string(line.substr(0, column - 1)), pieces_of(line.substr(column), ' '), column);
    }
  }
  return text.ends_with("\n\n") ? text : text + '\n';
}

std::string option_lines(const std::vector<Option>& options) {
  std::string text;
  std::string_view group;
  for (const Option& option : options) {
    if (!is_named(option)) continue;
    if (std::exchange(group, option.group) != option.group) text += std::format("{}:\n", group);
    const bool lists_choices = option.value.size() > help_width / 2;
    const std::string usage =
        std::format("  {} {}", escaped(option.names, ",", ", "), lists_choices ? "NAME" : option.value);
    const std::string help =
        lists_choices ? std::format("{}: {}", option.help, escaped(option.value, "|", ", ")) : std::string(option.help);
    text += flowed(std::format("{:<{}}", usage + ' ', help_column - 1), pieces_of(help, ' '), help_column);
  }
  return text;
}

}  // namespace

std::string help_for(const CommandInfo& command) {
  const bool is_first = &command == &commands().front();
  std::string text = std::format("{}Usage: {} [OPTION...]{}{}\n", introduction_lines(command.introduction),
                                 call_of(command), command.operands.empty() ? "" : " ", command.operands);
  std::vector<std::string_view> names;
  if (is_first) {
    for (const CommandInfo& other : commands()) names.push_back(other.name);
    text += flowed("Commands, each with a --help:", names, 2);
    return text + option_lines(command.options()) + "Also --version. The man page has the keys and the exit status.\n";
  }
  text += option_lines(command.own_options());
  if (!command.draws) return text;
  for (const Option& option : drawing_options()) names.push_back(long_name(option));
  return text + flowed("Drawing, as in 'diorama --help':", names, 2);
}

}  // namespace diorama::app
