// A precedence-climbing parser.

#include "parser.hpp"

#include <algorithm>
#include <array>
#include <format>

namespace diorama::app {
namespace {

enum Precedence { disjunction, conjunction, comparison, sum, product, exponentiation };

struct BinaryOperator {
  std::string_view symbol;
  Opcode opcode;
  int precedence;
};

constexpr auto binary_operators = std::to_array<BinaryOperator>({
    {"||", Opcode::logical_or, disjunction},
    {"&&", Opcode::logical_and, conjunction},
    {"<", Opcode::less, comparison},
    {"<=", Opcode::less_equal, comparison},
    {">", Opcode::greater, comparison},
    {">=", Opcode::greater_equal, comparison},
    {"==", Opcode::equal, comparison},
    {"!=", Opcode::not_equal, comparison},
    {"+", Opcode::add, sum},
    {"-", Opcode::subtract, sum},
    {"*", Opcode::multiply, product},
    {"/", Opcode::divide, product},
    {"^", Opcode::power, exponentiation},
});

struct SyntaxError {
  std::size_t offset;
  std::string message;
};

/// Throws SyntaxError. Recursion depth is bounded by the limit on a formula's length.
class Parser {
 public:
  Parser(std::span<const Token> tokens, std::string_view variables) : next_(tokens.data()), variables_(variables) {}

  std::vector<Instruction> parse() {
    parse_expression();
    expect_terminator(TokenKind::end);
    return std::move(instructions_);
  }

 private:
  bool accept_symbol(std::string_view symbol) {
    if (next_->kind != TokenKind::symbol || next_->text != symbol) return false;
    ++next_;
    return true;
  }

  /// Brackets are balanced and products explicit, so only the `:` of a conditional can be in the wrong position.
  void expect_terminator(TokenKind kind) {
    if (next_->kind != kind) throw SyntaxError{next_->offset, "a choice is written as x > 0 ? a : b"};
    ++next_;
  }

  /// expression := binary ['?' expression ':' expression]
  void parse_expression() {
    parse_binary(disjunction);
    const std::size_t offset = next_->offset;
    if (!accept_symbol("?")) return;
    parse_expression();
    if (!accept_symbol(":")) throw SyntaxError{offset, "this '?' has no ':'"};
    parse_expression();
    instructions_.push_back({Opcode::select});
  }

  /// Parses operands joined by operators of at least `min_precedence`. Only `^` is right-associative.
  void parse_binary(int min_precedence) {
    parse_operand();
    while (next_->kind == TokenKind::symbol) {
      const auto* const found = std::ranges::find(binary_operators, next_->text, &BinaryOperator::symbol);
      if (found == binary_operators.end() || found->precedence < min_precedence) return;
      ++next_;
      parse_binary(std::min<int>(found->precedence + 1, exponentiation));
      instructions_.push_back({found->opcode});
    }
  }

  void parse_operand() {
    if (const bool is_negated = accept_symbol("-"); is_negated || accept_symbol("+")) {
      parse_binary(exponentiation);
      if (is_negated) instructions_.push_back({.opcode = Opcode::call, .function = negation});
      return;
    }
    const Token& token = *next_++;
    switch (token.kind) {
      case TokenKind::number: return instructions_.push_back({Opcode::push_number, token.number});
      case TokenKind::variable:
        return instructions_.push_back({.opcode = Opcode::push_argument, .argument = get_argument_index(token.text)});
      case TokenKind::function: return parse_call(token);
      case TokenKind::open: parse_expression(); return expect_terminator(TokenKind::close);
      case TokenKind::end: throw SyntaxError{token.offset, "the formula ends too soon"};
      default: throw SyntaxError{token.offset, "expected a number, a name or a bracket here"};
    }
  }

  int get_argument_index(std::string_view variable) const {
    const auto index = static_cast<int>(variables_.find(variable));
    return index > 0 && variable == "t" ? time_argument : index;
  }

  /// A variadic function is folded from the right: max(a, b, c) is max(a, max(b, c)).
  void parse_call(const Token& name) {
    const MathFunction& function = *name.function;
    ++next_;  // The opening bracket.
    int argument_count = 0;
    do {
      parse_expression();
      ++argument_count;
    } while (accept_symbol(","));
    expect_terminator(TokenKind::close);

    const Instruction call{.opcode = Opcode::call, .function = function};
    const int extra_count = argument_count - call.get_operand_count();
    if (extra_count < 0 || (extra_count > 0 && !function.folds))
      throw SyntaxError{name.offset,
                        std::format("too {} values for {}", extra_count < 0 ? "few" : "many", function.name)};
    instructions_.insert(instructions_.end(), 1 + extra_count, call);
  }

  const Token* next_;
  std::string_view variables_;
  std::vector<Instruction> instructions_;
};

}  // namespace

Result<std::vector<Instruction>> parse_tokens(std::span<const Token> tokens, const Excerpt& formula,
                                              std::string_view variables) try {
  return Parser(tokens, variables).parse();
} catch (const SyntaxError& error) {
  return formula.fault(error.offset, error.message);
}

}  // namespace diorama::app
