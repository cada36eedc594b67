#include "names.hpp"

#include <array>
#include <cmath>
#include <numbers>

namespace diorama::app {
namespace {

constexpr MathFunction of_angle(std::string_view name, double (*function)(double)) {
  return {.name = name, .of_one = function, .takes_angle = true};
}

constexpr MathFunction of_two(std::string_view name, double (*function)(double, double), bool folds = false) {
  return {.name = name, .of_two = function, .folds = folds};
}

double signum(double x) { return x == 0 || std::isnan(x) ? x : std::copysign(1, x); }

// What is undefined stays so.
constexpr auto all_functions = std::to_array<MathFunction>({
    of_angle("sin", std::sin),
    of_angle("cos", std::cos),
    of_angle("tan", std::tan),
    of_angle("sec", [](double x) { return 1 / std::cos(x); }),
    of_angle("csc", [](double x) { return 1 / std::sin(x); }),
    of_angle("cot", [](double x) { return 1 / std::tan(x); }),
    {"asin", std::asin},
    {"acos", std::acos},
    {"atan", std::atan},
    {"arcsin", std::asin},
    {"arccos", std::acos},
    {"arctan", std::atan},
    of_two("atan2", std::atan2),
    {"sinh", std::sinh},
    {"cosh", std::cosh},
    {"tanh", std::tanh},
    {"sech", [](double x) { return 1 / std::cosh(x); }},
    {"csch", [](double x) { return 1 / std::sinh(x); }},
    {"coth", [](double x) { return 1 / std::tanh(x); }},
    {"asinh", std::asinh},
    {"acosh", std::acosh},
    {"atanh", std::atanh},
    {"sinc", [](double x) { return x == 0 ? 1 : std::sin(x) / x; }},
    {"exp", std::exp},
    {"ln", std::log},
    {"log", std::log},
    {"log2", std::log2},
    {"log10", std::log10},
    {"sqrt", std::sqrt},
    {"cbrt", std::cbrt},
    of_two("pow", std::pow),
    of_two("hypot", std::hypot, true),
    {"abs", std::abs},
    {"sign", signum},
    {"sgn", signum},
    {"floor", std::floor},
    {"ceil", std::ceil},
    {"round", std::round},
    of_two("mod", [](double a, double b) { return a - b * std::floor(a / b); }),
    of_two(
        "min", [](double a, double b) { return a < b || std::isnan(a) ? a : b; }, true),
    of_two(
        "max", [](double a, double b) { return a > b || std::isnan(a) ? a : b; }, true),
    {"erf", std::erf},
    {"gamma", std::tgamma},
});

constexpr auto all_constants =
    std::to_array<MathConstant>({{"pi", std::numbers::pi}, {"tau", 2 * std::numbers::pi}, {"e", std::numbers::e}});

}  // namespace

std::span<const MathFunction> math_functions() { return all_functions; }
std::span<const MathConstant> math_constants() { return all_constants; }

}  // namespace diorama::app
