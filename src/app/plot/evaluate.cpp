// Runs a formula's instructions over a lattice.

#include "formula.hpp"

namespace diorama::app {
namespace {

/// Values on a lattice, with a size of 1 along each axis that they do not depend on.
struct Block {
  std::array<std::size_t, 3> size{1, 1, 1};
  std::vector<double> values{0};

  void resize(const std::array<std::size_t, 3>& wanted) {
    size = wanted;
    if (values.size() < count()) values.resize(count());
  }
  std::size_t count() const { return size[0] * size[1] * size[2]; }
  const double* row(std::size_t y, std::size_t z) const {
    return &values[size[0] * ((size[1] > 1 ? y : 0) + size[1] * (size[2] > 1 ? z : 0))];
  }
};

/// As on paper, a negative number has odd roots: x^(1/3) and x^(2/3) are defined everywhere.
double real_power(double base, double exponent) {
  constexpr int highest_root = 15;
  for (int root = 1; base < 0 && root <= highest_root; root += 2) {
    const double times = std::rint(exponent * root);
    if (std::abs(exponent * root - times) < 1e-14)
      return std::pow(-base, exponent) * (std::rint(times / 2) * 2 == times ? 1 : -1);
  }
  return std::pow(base, exponent);
}

/// A stack of blocks, which keeps its memory.
class Machine {
 public:
  const Block& run(std::span<const Instruction> instructions, const surfaces::Lattice& lattice, double seconds) {
    depth_ = 0;
    for (const Instruction& instruction : instructions) {
      if (instruction.opcode == Opcode::push_number) {
        push({&instruction.number, 1}, 0);
      } else if (instruction.opcode == Opcode::push_argument) {
        instruction.argument == time_argument ? push({&seconds, 1}, 0)
                                              : push(lattice[instruction.argument], instruction.argument);
      } else {
        apply(instruction);
      }
    }
    return stack_[0];
  }

 private:
  void push(std::span<const double> values, int axis) {
    if (depth_ == stack_.size()) stack_.emplace_back();
    Block& top = stack_[depth_++];
    top.size = {1, 1, 1};
    // Bisection asks for single points, and a great many.
    if (values.size() == 1) {
      top.values[0] = values[0];
      return;
    }
    top.size[axis] = values.size();
    top.values.assign(values.begin(), values.end());
  }

  /// Replaces the top two blocks. Each shape of row has a loop of its own, which the compiler turns into vectors.
  template <class Operation>
  void combine(const Operation& operation) {
    Block &left = stack_[depth_ - 2], &right = stack_[depth_ - 1];
    --depth_;
    if (left.count() * right.count() == 1) {
      left.values[0] = operation(left.values[0], right.values[0]);
      return;
    }
    const auto larger = [&](int axis) { return std::max(left.size[axis], right.size[axis]); };
    spare_.resize({larger(0), larger(1), larger(2)});
    const std::size_t width = spare_.size[0];
    double* out = spare_.values.data();
    for (std::size_t z = 0; z < spare_.size[2]; ++z) {
      for (std::size_t y = 0; y < spare_.size[1]; ++y, out += width) {
        const double *const a = left.row(y, z), *const b = right.row(y, z);
        if (left.size[0] == right.size[0]) {
          std::transform(a, a + width, b, out, operation);
        } else if (left.size[0] == 1) {
          std::transform(b, b + width, out, [&, first = *a](double second) { return operation(first, second); });
        } else {
          std::transform(a, a + width, out, [&, second = *b](double first) { return operation(first, second); });
        }
      }
    }
    std::swap(left, spare_);
  }

  /// What is undefined stays so.
  template <class Test>
  void compare(const Test& test) {
    combine([&](double a, double b) { return std::isunordered(a, b) ? NAN : test(a, b) ? 1.0 : 0.0; });
  }

  /// From `condition, yes, no`: each way is zeroed where the other is taken, and the two are added.
  void choose() {
    const std::size_t condition = depth_ - 3;
    if (depth_ == stack_.size()) stack_.emplace_back();
    stack_[depth_++] = stack_[condition];
    combine([](double no, double holds) { return holds == 0 ? no : 0; });
    --depth_;
    combine([](double holds, double yes) { return holds == 0 || std::isnan(holds) ? holds : yes; });
    std::swap(stack_[condition + 1], stack_[condition + 2]);
    ++depth_;
    combine(std::plus{});
  }

  void apply(const Instruction& instruction) {
    if (instruction.function.of_one) {
      Block& top = stack_[depth_ - 1];
      for (double& value : std::span(top.values).first(top.count())) value = instruction.function.of_one(value);
      return;
    }
    switch (instruction.opcode) {
      case Opcode::add: return combine(std::plus{});
      case Opcode::subtract: return combine(std::minus{});
      case Opcode::multiply: return combine(std::multiplies{});
      case Opcode::divide: return combine(std::divides{});
      case Opcode::power:
        return combine([](double a, double b) { return b == 2 ? a * a : b == 3 ? a * a * a : real_power(a, b); });
      case Opcode::less: return compare(std::less{});
      case Opcode::less_equal: return compare(std::less_equal{});
      case Opcode::greater: return compare(std::greater{});
      case Opcode::greater_equal: return compare(std::greater_equal{});
      case Opcode::equal: return compare(std::equal_to{});
      case Opcode::not_equal: return compare(std::not_equal_to{});
      case Opcode::logical_and:
        return combine([](double a, double b) { return a == 0 || std::isnan(a) ? a : std::abs(b) > 0 ? 1 : b; });
      case Opcode::logical_or:
        return combine([](double a, double b) { return std::abs(a) > 0 || std::abs(b) > 0 ? 1 : a + b; });
      case Opcode::select: return choose();
      default: return combine(instruction.function.of_two);
    }
  }

  std::vector<Block> stack_;
  std::size_t depth_ = 0;
  Block spare_;
};

}  // namespace

void Formula::fill(const surfaces::Lattice& lattice, double seconds, std::span<double> values) const {
  thread_local Machine machine;
  const Block& result = machine.run(instructions_, lattice, seconds);
  const std::size_t width = lattice[0].size();
  double* out = values.data();
  for (std::size_t z = 0; z < lattice[2].size(); ++z) {
    for (std::size_t y = 0; y < lattice[1].size(); ++y) {
      const double* const row = result.row(y, z);
      out = result.size[0] == 1 ? std::fill_n(out, width, *row) : std::copy_n(row, width, out);
    }
  }
}

surfaces::Field<double> Formula::at(double seconds) const {
  return surfaces::Field<double>(
      [this, seconds](const surfaces::Lattice& lattice, std::span<double> values) { fill(lattice, seconds, values); });
}

}  // namespace diorama::app
