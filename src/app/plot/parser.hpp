#pragma once

#include "instruction.hpp"
#include "tokenizer.hpp"

namespace diorama::app {

/// Parses the tokens of `formula` into postfix instructions. `variables` is as for `Formula::parse`.
Result<std::vector<Instruction>> parse_tokens(std::span<const Token> tokens, const Excerpt& formula,
                                              std::string_view variables);

}  // namespace diorama::app
