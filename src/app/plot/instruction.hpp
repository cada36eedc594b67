#pragma once

#include "names.hpp"

namespace diorama::app {

enum class Opcode {
  push_number,
  push_argument,
  call,
  add,
  subtract,
  multiply,
  divide,
  power,
  less,
  less_equal,
  greater,
  greater_equal,
  equal,
  not_equal,
  logical_and,
  logical_or,
  select,  ///< Pops a condition and the values of both branches.
};

/// The argument index of time; the three spatial arguments precede it.
inline constexpr int time_argument = 3;

inline constexpr MathFunction negation{"-", [](double x) { return -x; }};

/// One instruction of the stack machine that evaluates a formula. Each pushes one value.
struct Instruction {
  Opcode opcode;
  double number = 0;
  int argument = 0;
  MathFunction function{};

  int get_operand_count() const {
    if (opcode == Opcode::push_number || opcode == Opcode::push_argument) return 0;
    return opcode == Opcode::select ? 3 : function.of_one ? 1 : 2;
  }
};

}  // namespace diorama::app
