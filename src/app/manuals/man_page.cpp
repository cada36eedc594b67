#include <format>

#include "../keys.hpp"
#include "manuals.hpp"

namespace diorama::app {
namespace {

constexpr std::string_view man_opening = R"(.TH DIORAMA 1 "" "Diorama )" DIORAMA_VERSION R"(" "User Commands"
.SH NAME
diorama \- look at 3D models, plots and text effects in the terminal
)";

constexpr std::string_view man_description = R"(.SH DESCRIPTION
In a terminal,
.BR view ", " plot " and " demo
are interactive, and
.B effect
plays in place.
With
.BR \-\-still ", " \-\-frames " or " \-o ,
or when standard output is not a terminal, no keys are read.
Keys come from
.IR /dev/tty ,
so a model can be piped in.
)";

constexpr std::string_view man_ending = R"(.SH ENVIRONMENT
.TP
.B NO_COLOR
If set, there is no colour unless
.B \-\-color
asks for it.
.TP
.BR FZF_PREVIEW_COLUMNS ", " FZF_PREVIEW_LINES
The size of a picture that goes into a pipe.
.SH EXIT STATUS
0 when done, with any warnings on standard error;
1 when an input or output failed; 2 for wrong usage.
A signal ends the program as that signal, after the terminal is restored.
.SH FILES
.TP
.I libexec/diorama/diorama\-import
Reads FBX, COLLADA and other formats in a process of its own.
.TP
.I share/doc/diorama/
The manual, with the file formats and previews in file managers.
)";

/// A line of text, which roff takes for no request.
std::string roff(std::string_view text) {
  return "\\&" + escaped(escaped(escaped(text, "\\", "\\e"), "-", "\\-"), "'", "\\(aq");
}

std::string man_entry(std::string_view term, std::string_view value, std::string_view meaning) {
  return std::format(".TP\n\\fB{}\\fR{}\n{}\n", roff(term),
                     value.empty() ? "" : std::format(" \\fI{}\\fR", escaped(roff(value), "|", "|\\:")), roff(meaning));
}

std::string man_options(const std::vector<Option>& options, bool with_groups) {
  std::string text;
  std::string_view group;
  for (const Option& option : options) {
    if (with_groups && std::exchange(group, option.group) != option.group) text += std::format(".SS {}\n", group);
    text += man_entry(escaped(option.names, ",", ", "), is_named(option) ? option.value : "", option.help);
  }
  return text;
}

std::string man_introduction(std::string_view introduction) {
  std::string text;
  for (const std::string_view line : pieces_of(introduction, '\n')) {
    const std::size_t column = explanation_column(line);
    const std::string_view example = line.substr(2, line.find("  ", 2) - 2);
    text += column == 0 ? roff(line) + '\n' : man_entry(example, "", line.substr(column));
  }
  return text;
}

}  // namespace

std::string man_page() {
  std::string text = std::format("{}.nh\n.ad l\n.SH SYNOPSIS\n", man_opening);
  for (const CommandInfo& command : commands()) text += man_entry(call_of(command), command.operands, command.summary);
  text += man_description;
  text += ".SH COMMANDS\n";
  for (const CommandInfo& command : commands()) {
    text += std::format(".SS {}\n{}{}", command.name, man_introduction(command.introduction),
                        man_options(command.own_options(), false));
  }
  text += ".SH OPTIONS\nAll but the general ones are for the commands that draw.\n";
  text += man_options(drawing_options(), true) + man_options(general_options(), true);
  text += ".SH KEYS\n";
  for (const Binding& binding : bindings()) {
    text += man_entry(binding.label, "", std::format("{}{}", binding.help, binding.when.words));
  }
  return text.append(man_ending);
}

}  // namespace diorama::app
