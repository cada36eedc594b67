#include "formats/table/fields.hpp"

#include <algorithm>

#include "formats/input/scanner.hpp"

namespace diorama::formats {
namespace {

bool is_one_of(std::string_view field, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view word) { return is_word(field, word); });
}

/// Where the field that a quote opens ends. A stray quote, as in 5", encloses nothing.
std::size_t closing_quote(std::string_view text, std::size_t opening) {
  const auto is_border = [&](std::size_t i) {
    return i >= text.size() || std::string_view(",;| \t\r\n").contains(text[i]);
  };
  if (opening > 0 && !is_border(opening - 1)) return opening;
  std::size_t next = text.find('"', opening + 1);
  while (next != std::string_view::npos && text.substr(next).starts_with("\"\"")) next = text.find('"', next + 2);
  return next != std::string_view::npos && is_border(next + 1) ? next : opening;
}

}  // namespace

std::string_view take_line(std::string_view& text) {
  std::size_t size = 0;
  for (; size < text.size() && text[size] != '\n' && text[size] != '\r'; ++size) {
    if (text[size] == '"') size = closing_quote(text, size);
  }
  const std::string_view line = text.substr(0, size);
  text.remove_prefix(std::min(size + 1, text.size()));
  return line;
}

void split(std::string_view line, char separator, Fields& fields) {
  const auto separates = [&](char c) { return separator == ' ' ? is_space(c) : c == separator; };
  fields.clear();
  for (std::size_t begin = 0, end = 0; begin < line.size(); begin = ++end) {
    for (; end < line.size() && !separates(line[end]); ++end) {
      if (line[end] == '"') end = closing_quote(line, end);
    }
    std::string_view field = trimmed(line.substr(begin, end - begin));
    if (field.empty() && separator == ' ') continue;
    if (field.size() > 1 && field.front() == '"' && field.back() == '"')
      field = trimmed(field.substr(1, field.size() - 2));
    fields.push_back(field);
  }
  while (!fields.empty() && fields.back().empty()) fields.pop_back();
}

std::size_t comment_mark_size(std::string_view line) {
  if (line.starts_with('#')) return is_missing(line.substr(0, line.find_first_of(",;\t"))) ? 0 : 1;
  return line.starts_with("//") ? 2 : line.starts_with('%');
}

bool may_start_with_label(std::string_view line) {
  return line.size() > 1 && line[0] == '#' && line[1] != '#' && !is_space(line[1]);
}

std::optional<double> field_number(std::string_view field, char decimal_mark) {
  constexpr std::string_view minus = "−";
  if (!field.starts_with(minus)) return to_number(field, decimal_mark);
  const auto size = to_number(field.substr(minus.size()), decimal_mark);
  return size ? std::optional(-*size) : std::nullopt;
}

bool holds_number(std::string_view field) { return field_number(field, '.') || field_number(field, ','); }

bool holds_formatted_number(std::string_view field) {
  if (holds_number(field)) return false;
  for (const std::string_view sign : {"-", "$", "€", "£"}) {
    if (field.starts_with(sign)) field = trimmed(field.substr(sign.size()));
  }
  const std::string_view figures = field.substr(0, field.find_first_not_of("0123456789.,' \u00a0\u202f"));
  const std::string_view unit = field.substr(figures.size());
  if (figures.empty() || !is_digit(figures[0]) || unit.size() > 5 || std::ranges::any_of(unit, is_digit)) return false;
  // 12A is a label, and 31.12.2024 a date.
  const bool is_label = !unit.empty() && unit[0] >= 'A' && unit[0] <= 'z' && std::ranges::all_of(figures, is_digit);
  const bool is_date = std::ranges::count(figures, '.') > 1 && !figures.contains(',');
  return !is_label && !is_date;
}

bool is_missing(std::string_view field) {
  return is_one_of(field,
                   {"", "-", "na", "n/a", "null", "none", "#n/a", "#div/0!", "#num!", "#value!", "#ref!", "#name?"});
}

bool labels_total(std::string_view field) {
  return is_one_of(field, {"total", "totals", "total:", "grand total", "subtotal"});
}

}  // namespace diorama::formats
