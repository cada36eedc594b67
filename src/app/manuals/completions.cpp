#include <algorithm>
#include <format>

#include "manuals.hpp"

namespace diorama::app {
namespace {

/// The words among choices that are joined by `|`, with spaces between. Placeholders such as X,Y,Z are left out.
std::string words_among(std::string_view choices) {
  std::string words;
  for (const std::string_view choice : pieces_of(choices, '|')) {
    if (choice.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") != std::string_view::npos) continue;
    words.append(words.empty() ? "" : " ").append(choice);
  }
  return words;
}

bool takes_file(const Option& option) { return option.value == "FILE" || option.value == "DIR"; }
bool takes_files(const CommandInfo& command) {
  return command.files != CommandInfo::Files::none || command.take_operands;
}

std::vector<Option> completed_options(const CommandInfo& command) {
  std::vector<Option> options = command.options();
  std::ranges::move(general_options(), std::back_inserter(options));
  std::erase_if(options, [](const Option& option) { return !is_named(option); });
  return options;
}

std::string command_names(std::string_view separator) {
  std::string names;
  for (const CommandInfo& command : commands()) names.append(names.empty() ? "" : separator).append(command.name);
  return names;
}

std::string bash_case(const CommandInfo& command) {
  std::string names, values;
  for (const Option& option : completed_options(command)) {
    names.append(names.empty() ? "" : " ").append(long_name(option));
    if (option.value.empty()) continue;
    values += std::format("        {}) {} ;;\n", escaped(option.names, ",", " | "),
                          takes_file(option) ? "files=1" : std::format("words='{}'", words_among(option.value)));
  }
  return std::format(R"(    {})
      case $previous in
{}        *) if [[ $current == -* ]]; then words='{}'; else words+=' {}' files={}; fi ;;
      esac
      ;;
)",
                     command.name, values, names, words_among(command.words), takes_files(command) ? "1" : "''");
}

/// Within single quotes.
std::string zsh_text(std::string_view text) { return escaped(escaped(text, "[]:\\", "\\{}"), "'", "'\\''"); }

std::string zsh_case(const CommandInfo& command) {
  std::string text = std::format("  {})\n    _arguments", command.name);
  for (const Option& option : completed_options(command)) {
    const std::string words = words_among(option.value);
    const std::string action = takes_file(option) ? "_files" : words.empty() ? " " : std::format("({})", words);
    const std::string value = option.value.empty() ? "" : std::format(":{}:{}", zsh_text(option.value), action);
    for (const std::string_view name : pieces_of(option.names, ',')) {
      text += std::format(" \\\n      '{}{}[{}]{}'", name, value.empty() || name.size() == 2 ? "" : "=",
                          zsh_text(option.help), value);
    }
  }
  if (takes_files(command)) text += " \\\n      '*:file:_files'";
  if (!command.words.empty()) text += std::format(" \\\n      '1:name:({})'", words_among(command.words));
  return text + "\n    ;;\n";
}

std::string fish_text(std::string_view text) { return std::format("'{}'", escaped(text, "'\\", "\\{}")); }

std::string fish_lines(const CommandInfo& command) {
  const std::string start = std::format("complete -c diorama -n '__diorama_is {}'", command.name);
  std::string text = std::format("\ncomplete -c diorama -n __fish_is_first_arg -a {} -d {}\n", command.name,
                                 fish_text(command.summary));
  if (!takes_files(command)) text += std::format("{} -f -a '{}'\n", start, words_among(command.words));
  for (const Option& option : completed_options(command)) {
    text += std::format("{} -l {} -d {}", start, long_name(option).substr(2), fish_text(option.help));
    if (!short_name(option).empty()) text += std::format(" -s {}", short_name(option)[1]);
    if (!option.value.empty())
      text += takes_file(option) ? " -r -F" : std::format(" -x -a '{}'", words_among(option.value));
    text += '\n';
  }
  return text;
}

}  // namespace

std::string bash_completions() {
  std::string cases;
  for (const CommandInfo& command : commands()) cases += bash_case(command);
  return std::format(R"(# shellcheck shell=bash
_diorama() {{
  local current=$2 previous=$3 command={0} words='' files=''
  [[ $previous != = ]] || previous=${{COMP_WORDS[COMP_CWORD - 2]}}
  if ((COMP_CWORD == 1)); then
    words='{1}'
  elif [[ ${{COMP_WORDS[1]}} =~ ^({2})$ ]]; then
    command=${{COMP_WORDS[1]}}
  fi
  case $command in
{3}  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" ${{files:+-f}} -- "$current")
}}
complete -o filenames -F _diorama diorama
)",
                     commands().front().name, command_names(" "), command_names("|"), cases);
}

std::string zsh_completions() {
  std::string names, cases;
  for (const CommandInfo& command : commands()) {
    names += std::format("  '{}:{}'\n", command.name, escaped(command.summary, "'", "'\\''"));
    cases += zsh_case(command);
  }
  return std::format(R"(#compdef diorama

local chosen={}
local -a names=(
{})
if ((CURRENT == 2)); then
  _describe command names
elif [[ $words[2] == ({}) ]]; then
  chosen=$words[2]
  shift words
  ((CURRENT--))
fi
case $chosen in
{}esac
)",
                     commands().front().name, names, command_names("|"), cases);
}

std::string fish_completions() {
  std::string text = std::format(R"(function __diorama_is
    set -l typed (commandline -opc)
    contains -- "$typed[2]" {}; or set typed[2] {}
    test $typed[2] = $argv[1]
end
)",
                                 command_names(" "), commands().front().name);
  for (const CommandInfo& command : commands()) text += fish_lines(command);
  return text;
}

}  // namespace diorama::app
