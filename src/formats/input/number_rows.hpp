#pragma once

#include "formats/input/pieces.hpp"

namespace diorama::formats {

/// The numbers on one line.
struct NumberRow {
  std::span<const double> numbers;
  std::uint64_t offset;

  /// Takes the first number off.
  double next() {
    if (numbers.empty()) throw_parse_error_at(offset, "the line ends where a number should be");
    const double number = numbers.front();
    numbers = numbers.subspan(1);
    return number;
  }
};

/// Reads lines that hold only numbers, from `begin` to the end. `use` gets each piece's rows, in the file's order.
void read_number_rows(const Source& source, std::uint64_t begin,
                      const std::function<void(const Piece&, std::span<const NumberRow>)>& use);

}  // namespace diorama::formats
