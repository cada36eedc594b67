#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <glm/vec3.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "formats/input/parse_error.hpp"

namespace diorama::formats {

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool is_line_end(char c) { return c == '\n' || c == '\r' || c == '\0'; }
/// A blank, a control or a line end.
inline bool is_space(char c) { return static_cast<unsigned char>(c) <= ' '; }
inline char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

std::string lower_case(std::string_view text);
std::string_view trimmed(std::string_view text);

/// Whether `word` is `lower`, in any letter case.
inline bool is_word(std::string_view word, std::string_view lower) {
  if (word.size() != lower.size()) return false;
  for (std::size_t i = 0; i < word.size(); ++i) {
    if (to_lower(word[i]) != lower[i]) return false;
  }
  return true;
}

/// Whether `word` is one of the space-separated `words`.
bool contains_word(std::string_view words, std::string_view word);

/// Reads the number that starts at `first`, and returns where it ends: at `first` if there is none.
const char* scan_number(const char* first, const char* last, double& value, char decimal_mark = '.');

/// The number that is all of `text`, but for blanks round it.
std::optional<double> to_number(std::string_view text, char decimal_mark = '.');

/// With either decimal mark.
inline std::optional<double> to_any_number(std::string_view text) {
  const auto number = to_number(text);
  return number ? number : to_number(text, ',');
}
inline bool is_any_number(std::string_view text) { return to_any_number(text).has_value(); }

/// Reads lines of words and numbers. Lines end in any of the usual ways, a backslash continues one, and `#` starts a
/// comment.
class Scanner {
 public:
  /// A NUL must follow `text`, which lies at `offset` in its file.
  Scanner(std::string_view text, std::uint64_t offset)
      : begin_(text.data()), at_(begin_), end_(begin_ + text.size()), offset_(offset) {}

  /// Moves to the first word of the next line that has one, or with `StopsAtComments` to a `#` that starts a line.
  /// False at the end of the text.
  template <bool StopsAtComments = false>
  bool next_line() {
    for (bool leave = started_;; leave = true) {
      if (leave) skip_line();
      while (is_space(*at_) && *at_ != '\0') ++at_;
      started_ = true;
      if (*at_ == '\0') return only_padding_is_left();
      if (StopsAtComments || *at_ != '#') return true;
    }
  }

  /// Moves to the line's next word, if it has one.
  bool more() {
    while (*at_ == ' ') ++at_;
    if (is_space(*at_) || *at_ == '\\') skip_odd_blanks();
    return !is_line_end(*at_) && *at_ != '#';
  }

  /// Empty at the end of the line.
  std::string_view word() {
    if (!more()) return {};
    const char* const start = at_;
    while (!is_space(*at_)) ++at_;
    return {start, at_};
  }

  /// What is left of the line, without blanks round it. A `#` in it is text.
  std::string_view rest();

  /// The next word as a number, with a decimal point or a decimal comma.
  double number() {
    more();
    double value = 0;
    const char* const after = scan_number(at_, end_, value);
    if (after == at_ || !is_space(*after)) return odd_number();
    at_ = after;
    return value;
  }

  glm::dvec3 point() { return {number(), number(), number()}; }

  /// The whole number that starts here, whatever follows it.
  std::int64_t integer() {
    const char* const start = at_;
    const bool negative = *at_ == '-';
    const char* const digits = at_ + (negative || *at_ == '+');
    const char* end = digits;
    std::uint64_t value = 0;
    for (; is_digit(*end); ++end) value = value * 10 + (*end - '0');
    if (end == digits || end - digits > 18) throw_word_error(start, "a whole number");
    at_ = end;
    return negative ? -static_cast<std::int64_t>(value) : static_cast<std::int64_t>(value);
  }

  /// The next word as a whole number that is not negative.
  std::uint64_t count();

  char peek() const { return *at_; }
  /// Passes the next character, if it is `c`.
  bool take(char c) {
    const bool found = *at_ == c;
    at_ += found;
    return found;
  }

  void skip_line() {
    while (!is_line_end(*at_)) ++at_;
  }

  /// Passes the rest of the line at once, unless it has one of these letters or is continued.
  template <char... Letters>
  void skip_line_without() {
    static constexpr std::array stops{Letters..., '\\', '\n', '\r', '\0'};
    if (const char* const stop = at_ + std::strcspn(at_, stops.data()); is_line_end(*stop)) at_ = stop;
  }

  /// Where the scanner is in the file.
  std::uint64_t offset() const { return offset_ + (at_ - begin_); }

 private:
  void skip_odd_blanks();
  double odd_number();
  bool only_padding_is_left() const;
  [[noreturn]] void throw_word_error(const char* start, std::string_view wanted);

  const char *begin_, *at_, *end_;
  std::uint64_t offset_;
  bool started_ = false;
};

}  // namespace diorama::formats
