// Compiles a formula, and records the arguments that it depends on. evaluate.cpp runs the instructions.

#include "formula.hpp"

#include <format>

#include "parser.hpp"

namespace diorama::app {

Formula::Formula(std::vector<Instruction> instructions) : instructions_(std::move(instructions)) {
  std::vector<unsigned> masks;  // For each value on the stack, the arguments that it depends on.
  for (Instruction& instruction : instructions_) {
    // Real odd roots of a varying exponent would exist only on isolated lines.
    if (instruction.opcode == Opcode::power && masks.back() != 0)
      instruction = {.opcode = Opcode::call, .function = {.name = "^", .of_two = std::pow}};
    unsigned mask = instruction.opcode == Opcode::push_argument ? 1U << instruction.argument : 0;
    for (int i = 0; i < instruction.get_operand_count(); ++i, masks.pop_back()) mask |= masks.back();
    masks.push_back(mask);
    if (instruction.function.takes_angle) angle_mask_ |= mask;
  }
  argument_mask_ = masks.back();
}

Result<Formula> Formula::parse(const Excerpt& source, std::string_view variables) {
  constexpr std::size_t max_length = 4000;
  if (source.text().empty()) return source.fault(0, "expected a formula here");
  if (source.text().size() > max_length)
    return fail(ErrorKind::invalid_options, std::format("a formula may have up to {} characters", max_length));
  return tokenize_formula(source, variables)
      .and_then([&](const std::vector<Token>& tokens) { return parse_tokens(tokens, source, variables); })
      .transform([](std::vector<Instruction> instructions) { return Formula(std::move(instructions)); });
}

Formula Formula::boundary() const {
  Formula result = *this;
  Opcode& last = result.instructions_.back().opcode;
  const bool is_greater = last == Opcode::greater || last == Opcode::greater_equal;
  if (is_greater || last == Opcode::less || last == Opcode::less_equal) last = Opcode::subtract;
  if (is_greater) result.instructions_.push_back({.opcode = Opcode::call, .function = negation});
  return result;
}

Formula Formula::difference(Formula left, const Formula& right) {
  left.instructions_.append_range(right.instructions_);
  left.instructions_.push_back({Opcode::subtract});
  return Formula(std::move(left.instructions_));
}

}  // namespace diorama::app
