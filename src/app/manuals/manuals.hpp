#pragma once

#include "../commands.hpp"

// What is written from the table of commands.

namespace diorama::app {

/// How a command is typed, such as "diorama info"; for the first, just "diorama".
std::string call_of(const CommandInfo& command);

/// For a screen of 80 columns.
std::string help_for(const CommandInfo& command);

/// In roff.
std::string man_page();

std::string bash_completions();
std::string zsh_completions();
std::string fish_completions();

/// What --generate prints.
Result<std::string> generate(std::string_view kind);

/// The options that every command has, and that the parser acts on by itself.
std::vector<Option> general_options();

/// Where the words that explain an example start, in a line of an introduction. Zero if the line is no example.
std::size_t explanation_column(std::string_view line);

/// The pieces of a text between separators. Empty ones are left out.
std::vector<std::string_view> pieces_of(std::string_view text, char separator);

/// `text` with each of the characters in `special` replaced by what `replacement` formats from it.
std::string escaped(std::string_view text, std::string_view special, std::string_view replacement);

}  // namespace diorama::app
