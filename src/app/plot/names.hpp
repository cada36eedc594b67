#pragma once

#include <span>
#include <string_view>

// The functions and constants that a formula may name.

namespace diorama::app {

struct MathFunction {
  std::string_view name;
  double (*of_one)(double) = nullptr;
  double (*of_two)(double, double) = nullptr;
  bool folds = false;  ///< It takes more than two values, a pair at a time.
  bool takes_angle = false;
};

struct MathConstant {
  std::string_view name;
  double value;
};

std::span<const MathFunction> math_functions();
std::span<const MathConstant> math_constants();

}  // namespace diorama::app
