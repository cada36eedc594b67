#pragma once

#include "excerpt.hpp"
#include "names.hpp"

namespace diorama::app {

enum class TokenKind { number, variable, function, open, close, symbol, end };

struct Token {
  TokenKind kind;
  std::string_view text{};  ///< The ASCII form of a symbol, or the name of a variable or function.
  double number = 0;        ///< The value of a literal or a named constant.
  const MathFunction* function = nullptr;
  std::size_t offset = 0;  ///< In bytes from the start of the formula.
};

/// Tokenizes a formula in conventional notation: `2x`, `xy`, `3(x+1)`, `x**2`, `|x|`, `Sin(X)`, `πx²`, `sin 2x`.
/// `variables` has one letter for each variable. Fails on an unknown name or symbol, and on unbalanced brackets.
///
/// In the result every multiplication is explicit, every function is followed by `open`, and the last token is `end`.
Result<std::vector<Token>> tokenize_formula(const Excerpt& formula, std::string_view variables);

}  // namespace diorama::app
