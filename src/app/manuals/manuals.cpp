#include "manuals.hpp"

#include <format>

#include "../values.hpp"

namespace diorama::app {
namespace {

constexpr const char* manual_kinds = "man|bash|zsh|fish";

}  // namespace

std::string call_of(const CommandInfo& command) {
  return &command == &commands().front() ? "diorama" : std::format("diorama {}", command.name);
}

Result<std::string> generate(std::string_view kind) {
  constexpr std::array writers{man_page, bash_completions, zsh_completions, fish_completions};
  return parse_choice(kind, manual_kinds).transform([&](int place) { return writers.at(place)(); });
}

std::vector<Option> general_options() {
  constexpr std::string_view group = "General";
  return {{group, "-h,--help", "", "examples and options", {}},
          {group, "--version", "", "the version", {}},
          {group, "--generate", manual_kinds, "print the man page, or a shell's completions", {}}};
}

std::size_t explanation_column(std::string_view line) { return line.starts_with("  ") ? line.rfind("  ") + 2 : 0; }

std::vector<std::string_view> pieces_of(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  while (!text.empty()) {
    const std::string_view piece = text.substr(0, text.find(separator));
    if (!piece.empty()) pieces.push_back(piece);
    text.remove_prefix(std::min(piece.size() + 1, text.size()));
  }
  return pieces;
}

std::string escaped(std::string_view text, std::string_view special, std::string_view replacement) {
  std::string result;
  for (const char c : text) {
    result += !special.contains(c) ? std::string{c} : std::vformat(replacement, std::make_format_args(c));
  }
  return result;
}

}  // namespace diorama::app
