#pragma once

#include <diorama/geometry/figure.hpp>
#include <functional>
#include <span>

/// Surfaces and curves from functions. Where a function is not finite, or jumps, the figure has a clean edge.
namespace diorama::surfaces {

/// Every combination of three lists of arguments, in the order in which the first changes fastest.
using Lattice = std::array<std::span<const double>, 3>;

/// A function of one, two or three doubles. Many threads call it at once.
template <class Value>
class Field {
 public:
  using Fill = std::function<void(const Lattice&, std::span<Value>)>;

  /// From a callable that gives all the values of a lattice at once, and so can share work between them.
  explicit Field(Fill all) : fill_(std::move(all)) {}

  template <class Function>
    requires std::is_invocable_r_v<Value, const Function&, double, double, double>
  Field(Function function)
      : fill_([function](const Lattice& lattice, std::span<Value> values) {
          auto value = values.begin();
          for (const double c : lattice[2]) {
            for (const double b : lattice[1]) {
              for (const double a : lattice[0]) *value++ = function(a, b, c);
            }
          }
        }) {}

  template <class Function>
    requires std::is_invocable_r_v<Value, const Function&, double, double>
  Field(Function function) : Field([function](double a, double b, double) { return function(a, b); }) {}

  template <class Function>
    requires std::is_invocable_r_v<Value, const Function&, double>
  Field(Function function) : Field([function](double a, double, double) { return function(a); }) {}

  void fill(const Lattice& lattice, std::span<Value> values) const { fill_(lattice, values); }

  Value at(const glm::dvec3& arguments) const {
    Value value{};
    fill_({{{&arguments.x, 1}, {&arguments.y, 1}, {&arguments.z, 1}}}, {&value, 1});
    return value;
  }

 private:
  Fill fill_;
};

/// The ends of `steps` equal parts of an interval.
std::vector<double> divide(Interval interval, int steps);

// `steps` counts the parts into which each range is divided. A figure is cut at its limits. Along an axis that has
// none it is cut only if it has a pole, and then a little beyond the bulk of its values. UVs run from 0 to 1 over the
// ranges. Each function fails if a range is empty or not finite, or if there are too many steps.

inline constexpr Interval full_turn{0, 2 * std::numbers::pi};

struct Height {
  static constexpr int max_steps = 2048;
  Interval x{-1, 1};
  Interval y{-1, 1};
  std::optional<Interval> z{};
  int steps = 160;
};
/// z as a function of x and y. The front faces up.
Result<Figure> height(const Field<double>& z, const Height& domain = {});

struct Parametric {
  static constexpr int max_steps = Height::max_steps;
  Interval u = full_turn;
  Interval v = full_turn;
  Limits limits{};
  int steps = 128;
};
/// A point for each u and v. Borders that meet are closed. Seen from the front, u runs right and v up.
Result<Figure> parametric(const Field<glm::dvec3>& point, const Parametric& domain = {});

struct Curve {
  static constexpr int max_steps = 1'000'000;
  Interval u = full_turn;
  Limits limits{};
  int steps = 2000;
};
/// Lines through a point for each u.
Result<Figure> curve(const Field<glm::dvec3>& point, const Curve& domain = {});

struct Implicit {
  static constexpr int max_steps = 512;
  static constexpr std::size_t max_points = 10'000'000;
  Interval x{-1, 1};
  Interval y{-1, 1};
  Interval z{-1, 1};
  int steps = 64;
};
/// Where a function of x, y and z passes through zero. The front faces its positive side, and there are no UVs.
/// The surface is watertight but where it leaves the ranges or the function is undefined.
Result<Figure> implicit(const Field<double>& function, const Implicit& domain = {});

}  // namespace diorama::surfaces
