#include "tokenizer.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <diorama/base/text.hpp>
#include <format>
#include <optional>
#include <ranges>
#include <utility>

namespace diorama::app {
namespace {

/// The ASCII form of each symbol, by its spelling. A spelling precedes any other that is its prefix.
constexpr auto symbol_spellings = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"**", "^"},  {".^", "^"},  {".*", "*"}, {"./", "/"}, {"<=", "<="},    {">=", ">="}, {"==", "=="},
    {"!=", "!="}, {"&&", "&&"}, {"+", "+"},  {"-", "-"},  {"*", "*"},      {"/", "/"},   {"^", "^"},
    {"<", "<"},   {">", ">"},   {"?", "?"},  {":", ":"},  {"\\cdot", "*"}, {",", ","},   {"−", "-"},
    {"–", "-"},   {"×", "*"},   {"·", "*"},  {"⋅", "*"},  {"÷", "/"},      {"≤", "<="},  {"≥", ">="},
});

/// Qualifiers that precede a name in formulas pasted from programs and LaTeX.
constexpr auto ignored_prefixes =
    std::to_array<std::string_view>({"np.", "numpy.", "math.", "std::", "\\left", "\\right", "\\"});

constexpr auto superscript_digits = std::to_array<std::string_view>({"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"});

bool consume_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

/// Removes an integer in superscript from the start of `text`, if there is one.
std::optional<double> consume_superscript(std::string_view& text) {
  std::string_view rest = text;
  const double sign = consume_prefix(rest, "⁻") ? -1 : 1;
  for (std::optional<double> value;; text = rest) {
    const auto* const digit =
        std::ranges::find_if(superscript_digits, [&](std::string_view each) { return rest.starts_with(each); });
    if (digit == superscript_digits.end()) return value;
    value = value.value_or(0) * 10 + sign * static_cast<double>(digit - superscript_digits.begin());
    rest.remove_prefix(digit->size());
  }
}

/// Removes an integer exponent such as `^2`, `^(-1)` or `^{2}` from the start of `text`, if there is one.
std::optional<double> consume_exponent(std::string_view& text) {
  std::string_view rest = text;
  if (!consume_prefix(rest, "^")) return std::nullopt;
  const std::string_view closer = consume_prefix(rest, "(") ? ")" : consume_prefix(rest, "{") ? "}" : "";
  int value = 0;
  const auto [end, error] = std::from_chars(rest.begin(), rest.end(), value);
  rest = {end, rest.end()};
  if (error != std::errc{} || rest.starts_with('.') || !consume_prefix(rest, closer)) return std::nullopt;
  text = rest;
  return value;
}

bool is_digit(char c) { return c >= '0' && c <= '9'; }
char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || c == '_'; }

struct OpenBracket {
  std::size_t offset;
  bool is_call;                    ///< It encloses the arguments of a function.
  std::optional<double> exponent;  ///< Applies to the function's value, as in sin^2(x).
  bool is_implicit = false;        ///< As in sin x.
};

class Tokenizer {
 public:
  Tokenizer(const Excerpt& formula, std::string_view variables)
      : formula_(formula),
        variables_(variables),
        text_(std::from_range, formula.text() | std::views::transform(to_lower)) {}

  Result<std::vector<Token>> tokenize() {
    while ((offset_ = text_.find_first_not_of(" \t\r\n", offset_)) != std::string::npos) {
      if (follows_function() && read_function_exponent()) continue;
      if (skip_ignored_prefix()) continue;
      if (follows_function() && !at_opening_bracket()) {
        brackets_.push_back({offset_, false, std::exchange(function_exponent_, {}), true});
        add_token({TokenKind::open}, 0);
      }
      if (const auto read = read_token(); !read) return fail(read.error());
    }
    offset_ = text_.size();
    if (follows_function()) return make_missing_bracket_error();
    close_implicit_brackets();
    if (!brackets_.empty()) return formula_.fault(brackets_.back().offset, "this bracket is never closed");
    emit({TokenKind::end});
    return std::move(tokens_);
  }

 private:
  static constexpr std::size_t max_word_length = 64;

  std::string_view get_rest() const { return std::string_view(text_).substr(offset_); }
  bool at_opening_bracket() const { return std::string_view("([{").contains(text_[offset_]); }
  bool follows_function() const { return previous_ == TokenKind::function; }
  bool follows_value() const {
    return previous_ == TokenKind::number || previous_ == TokenKind::variable || previous_ == TokenKind::close;
  }

  std::unexpected<Error> make_missing_bracket_error() const {
    return formula_.fault(offset_, std::format("expected a bracket, as in {}(x)", last_function_));
  }

  bool skip_ignored_prefix() {
    const std::string_view rest = get_rest();
    const auto* const prefix =
        std::ranges::find_if(ignored_prefixes, [&](std::string_view each) { return rest.starts_with(each); });
    if (prefix == ignored_prefixes.end() || rest.starts_with("\\cdot")) return false;
    offset_ += prefix->size();
    return true;
  }

  /// An implicit argument is a product such as 2x^2. It ends at an operator, a function, or a blank after a variable.
  bool ends_implicit_argument(const Token& token) const {
    if (brackets_.empty() || !brackets_.back().is_implicit || !follows_value()) return false;
    if (token.kind == TokenKind::symbol) return token.text != "^";
    return token.kind == TokenKind::function ||
           (text_[offset_ - 1] == ' ' && last_variable_end_ > brackets_.back().offset);
  }

  void emit(Token token) {
    token.offset = offset_;
    tokens_.push_back(token);
    previous_ = token.kind;
    if (token.kind == TokenKind::function) last_function_ = token.text;
  }

  /// Leaves the state of a closing bracket, so that a number may follow.
  void emit_exponent(double exponent) {
    emit({TokenKind::symbol, "^"});
    if (exponent < 0) emit({TokenKind::symbol, "-"});
    emit({.kind = TokenKind::number, .number = std::abs(exponent)});
    previous_ = TokenKind::close;
  }

  /// Emits `token`, after any brackets and multiplication that it implies, and advances by `length` bytes.
  void add_token(const Token& token, std::size_t length) {
    if (ends_implicit_argument(token)) close_implicit_brackets();
    if (follows_value() && token.kind != TokenKind::symbol) emit({TokenKind::symbol, "*"});
    emit(token);
    offset_ += length;
  }

  void close_bracket() {
    emit({TokenKind::close});
    if (brackets_.back().exponent) emit_exponent(*brackets_.back().exponent);
    brackets_.pop_back();
  }

  void close_implicit_brackets() {
    while (!brackets_.empty() && brackets_.back().is_implicit) close_bracket();
  }

  const OpenBracket* find_explicit_bracket() const {
    const auto found = std::ranges::find_last(brackets_, false, &OpenBracket::is_implicit);
    return found.empty() ? nullptr : &found.front();
  }

  Result<> read_token() {
    const std::string_view rest = get_rest();
    if (is_digit(rest[0]) || (rest.size() > 1 && rest[0] == '.' && is_digit(rest[1]))) return read_number(rest);
    if (is_letter(rest[0])) return read_word(rest);
    if (std::string_view("([{)]}|").contains(rest[0])) return read_bracket(rest);
    std::string_view after = rest;
    if (const auto exponent = consume_superscript(after)) {
      emit_exponent(*exponent);
      offset_ += rest.size() - after.size();
      return {};
    }
    const auto* const symbol =
        std::ranges::find_if(symbol_spellings, [&](const auto& each) { return rest.starts_with(each.first); });
    if (symbol == symbol_spellings.end()) return read_character(rest);
    if (symbol->second == "," && (!find_explicit_bracket() || !find_explicit_bracket()->is_call))
      return formula_.fault(offset_, "unexpected ','; a decimal is written as 0.5");
    add_token({TokenKind::symbol, symbol->second}, symbol->first.size());
    return {};
  }

  /// Reads a code point that stands for a constant or a function.
  Result<> read_character(std::string_view rest) {
    std::string_view after = rest;
    const char32_t character = take_code_point(after);
    const std::size_t length = rest.size() - after.size();
    if (character >= U'Α' && character <= U'ϖ' && character != U'π') return make_unknown_name_error(length);
    switch (character) {
      case U'½': add_token({.kind = TokenKind::number, .number = 0.5}, length); return {};
      case U'π': add_token(*match_name("pi"), length); return {};
      case U'√': add_token(*match_name("sqrt"), length); return {};
      case U'%': return formula_.fault(offset_, "for a remainder, write mod(a, b)");
      default: return formula_.fault(offset_, std::format("unexpected '{}'", rest.substr(0, length)));
    }
  }

  /// Reads the exponent of sin^2(x) or sin²x. An exponent of -1 selects the inverse function.
  bool read_function_exponent() {
    std::string_view rest = get_rest();
    const auto exponent = consume_superscript(rest).or_else([&] { return consume_exponent(rest); });
    if (!exponent || function_exponent_) return false;
    if (*exponent == -1) {
      const auto inverse = std::ranges::find(math_functions(), std::format("a{}", last_function_), &MathFunction::name);
      if (inverse == math_functions().end()) return false;
      tokens_.back().function = &*inverse;
      last_function_ = inverse->name;
    } else {
      function_exponent_ = exponent;
    }
    offset_ = text_.size() - rest.size();
    return true;
  }

  Result<> read_number(std::string_view rest) {
    double value = 0;
    const auto [end, error] = std::from_chars(rest.begin(), rest.end(), value);
    if (error != std::errc{}) return formula_.fault(offset_, "this number is out of range");
    // x2 is ambiguous: a product, a power or a name.
    if (previous_ == TokenKind::number || previous_ == TokenKind::variable)
      return formula_.fault(offset_, "expected a sign such as * or ^ before this number");
    // So are log3(x), sin2(x) and log25x.
    const std::size_t length = end - rest.begin();
    const bool adjoins_function =
        !last_function_.empty() && std::string_view(text_).substr(0, offset_).ends_with(last_function_);
    if (adjoins_function && (is_digit(last_function_.back()) || rest.substr(length).starts_with('(')))
      return make_missing_bracket_error();
    add_token({.kind = TokenKind::number, .number = value}, length);
    return {};
  }

  /// Returns the longest name that starts `word` and leaves a suffix that also splits into names.
  std::optional<Token> match_name(std::string_view word) const {
    std::vector<std::optional<Token>> matches(word.size());  // By start offset.
    for (std::size_t start = word.size(); start-- > 0;) {
      const auto try_match = [&](const Token& token) {
        const std::size_t end = start + token.text.size();
        if (!word.substr(start).starts_with(token.text)) return;
        if (end < word.size() && !matches[end] && !is_digit(word[end])) return;
        if (!matches[start] || token.text.size() > matches[start]->text.size()) matches[start] = token;
      };
      for (std::size_t i = 0; i < variables_.size(); ++i) try_match({TokenKind::variable, variables_.substr(i, 1)});
      for (const MathConstant& constant : math_constants())
        try_match({TokenKind::number, constant.name, constant.value});
      for (const MathFunction& function : math_functions())
        try_match({TokenKind::function, function.name, 0, &function});
    }
    return matches[0];
  }

  Result<> read_word(std::string_view rest) {
    const std::string_view word(rest.begin(),
                                std::ranges::find_if(rest, [](char c) { return !is_letter(c) && !is_digit(c); }));
    const auto token = word.size() <= max_word_length ? match_name(word) : std::nullopt;
    if (!token) return make_unknown_name_error(word.size());
    add_token(*token, token->text.size());
    if (token->kind == TokenKind::variable) last_variable_end_ = offset_;
    return {};
  }

  std::unexpected<Error> make_unknown_name_error(std::size_t length) const {
    std::string known;
    for (const char variable : variables_) known += std::format(" {}", variable);
    for (const MathConstant& constant : math_constants()) known += std::format(" {}", constant.name);
    known += "\nthe functions are";
    for (const MathFunction& function : math_functions()) known += std::format(" {}", function.name);
    const std::string_view name = formula_.part(offset_, length).text();
    Error error = formula_.fault(offset_, std::format("unknown name '{}'", name)).error();
    error.message += std::format("\nthe known names are{}", known);
    return fail(std::move(error));
  }

  /// After a value, `|` closes an open absolute value; if none is open, `||` is logical or.
  Result<> read_bracket(std::string_view rest) {
    const char innermost = find_explicit_bracket() ? text_[find_explicit_bracket()->offset] : ' ';
    const bool closes_bar = innermost == '|' && follows_value();
    if (rest.starts_with("||") && follows_value() && !closes_bar) {
      add_token({TokenKind::symbol, "||"}, 2);
    } else if (at_opening_bracket() || (rest[0] == '|' && !closes_bar)) {
      const OpenBracket bracket{offset_, follows_function(), std::exchange(function_exponent_, {})};
      add_token({TokenKind::open}, 1);
      if (rest[0] == '|') tokens_.insert(tokens_.end() - 1, *match_name("abs"));
      brackets_.push_back(bracket);
    } else if (std::string_view("([{|").find(innermost) == std::string_view(")]}|").find(rest[0])) {
      close_implicit_brackets();
      close_bracket();
      ++offset_;
    } else {
      return formula_.fault(offset_, "this bracket closes nothing");
    }
    return {};
  }

  const Excerpt& formula_;
  std::string_view variables_;
  std::string text_;  ///< In lower case.
  std::size_t offset_ = 0;
  std::size_t last_variable_end_ = 0;
  TokenKind previous_ = TokenKind::symbol;
  std::string_view last_function_;
  std::optional<double> function_exponent_;  ///< Pending until the function's bracket opens.
  std::vector<OpenBracket> brackets_;
  std::vector<Token> tokens_;
};

}  // namespace

Result<std::vector<Token>> tokenize_formula(const Excerpt& formula, std::string_view variables) {
  return Tokenizer(formula, variables).tokenize();
}

}  // namespace diorama::app
