#include "excerpt.hpp"

#include <algorithm>
#include <diorama/base/text.hpp>
#include <format>

namespace diorama::app {
namespace {

constexpr std::string_view blanks = " \t\r\n";

/// On one line, and safe to print.
std::string shown(std::string_view text) {
  std::string line(text);
  std::ranges::replace_if(line, [](char c) { return blanks.contains(c); }, ' ');
  return printable(line);
}

}  // namespace

Excerpt::Excerpt(std::string_view whole, std::string_view text) : whole_(whole), text_(text) {
  text_.remove_prefix(std::min(text_.find_first_not_of(blanks), text_.size()));
  text_ = text_.substr(0, text_.find_last_not_of(blanks) + 1);
}

std::vector<Excerpt> Excerpt::split(std::string_view separators) const {
  std::vector<Excerpt> parts;
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t i = 0; i < text_.size(); ++i) {
    const char c = text_[i];
    if (c == '(' || c == '[' || c == '{') ++depth;
    if (c == ')' || c == ']' || c == '}') --depth;
    if (depth != 0 || !separators.contains(c)) continue;
    parts.push_back(part(start, i - start));
    start = i + 1;
  }
  parts.push_back(part(start));
  return parts;
}

std::unexpected<Error> Excerpt::fault(std::size_t offset, std::string_view cause) const {
  const std::string before = shown(whole_.substr(0, text_.data() - whole_.data() + offset));
  int column = 0;
  for (std::string_view rest = before; !rest.empty();) column += column_width(take_code_point(rest));
  return fail(ErrorKind::invalid_options,
              std::format("{}\n  {}\n  {:{}}^", printable(cause), shown(whole_), "", column));
}

}  // namespace diorama::app
