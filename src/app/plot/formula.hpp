#pragma once

#include <diorama/geometry/surfaces.hpp>

#include "excerpt.hpp"
#include "instruction.hpp"

namespace diorama::app {

/// A function of three arguments and of time. Any number of threads may work it out at once.
class Formula {
 public:
  Formula() = default;

  /// `variables` has a letter for each of up to three arguments, and then perhaps t, for time.
  static Result<Formula> parse(const Excerpt& source, std::string_view variables);
  static Formula difference(Formula left, const Formula& right);
  /// For an inequality, what is negative where it holds. Any other formula stays as it is.
  Formula boundary() const;

  bool uses(int argument) const { return (argument_mask_ >> argument & 1) != 0; }
  bool uses_time() const { return uses(time_argument); }
  /// Whether the argument is within a sine or its like.
  bool is_angle(int argument) const { return (angle_mask_ >> argument & 1) != 0; }

  /// Works out each part only along the axes that it depends on: sin(x) once for each x, and not once for each point.
  void fill(const surfaces::Lattice& lattice, double seconds, std::span<double> values) const;

  /// As it is at one time. It refers to this formula.
  surfaces::Field<double> at(double seconds) const;

 private:
  explicit Formula(std::vector<Instruction> instructions);

  std::vector<Instruction> instructions_;
  unsigned argument_mask_ = 0, angle_mask_ = 0;
};

}  // namespace diorama::app
