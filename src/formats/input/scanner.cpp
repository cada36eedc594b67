#include "formats/input/scanner.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <limits>
#include <ranges>

namespace diorama::formats {

std::string lower_case(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), to_lower);
  return lower;
}

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

bool contains_word(std::string_view words, std::string_view word) {
  return std::ranges::any_of(words | std::views::split(' '),
                             [&](auto entry) { return std::string_view(entry) == word; });
}

const char* scan_number(const char* first, const char* last, double& value, char decimal_mark) {
  const fast_float::parse_options options(fast_float::chars_format::general, decimal_mark);
  const auto [end, error] =
      fast_float::from_chars_advanced(first + (first != last && *first == '+'), last, value, options);
  return error == std::errc::invalid_argument ? first : end;
}

std::optional<double> to_number(std::string_view text, char decimal_mark) {
  text = trimmed(text);
  const char* const begin = text.data();
  const char* const end = begin + text.size();
  double value = 0;
  if (text.empty() || scan_number(begin, end, value, decimal_mark) != end) return std::nullopt;
  return value;
}

std::string_view Scanner::rest() {
  const char* const start = at_;
  skip_line();
  return trimmed({start, at_});
}

std::uint64_t Scanner::count() {
  more();
  const char* const start = at_;
  const std::int64_t value = integer();
  if (value < 0 || !is_space(*at_)) throw_word_error(start, "a count");
  return value;
}

void Scanner::skip_odd_blanks() {
  const auto after_blanks = [](const char* from) {
    while (is_space(*from) && !is_line_end(*from)) ++from;
    return from;
  };
  for (at_ = after_blanks(at_); *at_ == '\\'; at_ = after_blanks(at_)) {
    const char* next = after_blanks(at_ + 1);
    if (!is_line_end(*next)) return;
    next += *next == '\r';
    at_ = next + (*next == '\n');
  }
}

double Scanner::odd_number() {
  const char* const start = at_;
  const std::string_view text = word();
  // Microsoft's C library wrote these as 1.#INF, 1.#QNAN and -1.#IND.
  if (text.find("1.#") <= 1) return std::numeric_limits<double>::quiet_NaN();
  const std::string_view digits = text.substr(0, text.find_first_of("#\\"));
  const auto value = to_any_number(digits);
  if (!value) throw_word_error(start, "a number");
  at_ = start + digits.size();
  return *value;
}

bool Scanner::only_padding_is_left() const {
  if (!std::all_of(at_, end_, is_space)) throw_parse_error_at(offset(), "there is a NUL byte in the text");
  return false;
}

void Scanner::throw_word_error(const char* start, std::string_view wanted) {
  at_ = start;
  const std::string_view found = word();
  if (found.empty()) throw_parse_error_at(offset(), "the line ends where {} should be", wanted);
  throw_parse_error_at(offset(), "{} is not {}", quote(found), wanted);
}

}  // namespace diorama::formats
