#pragma once

#include <string>
#include <vector>

namespace diorama::formats {

/// One column of a table, with statistics of the rows in the table's preview.
struct Column {
  enum class Type { empty, numeric, text };

  std::size_t index = 0;  ///< Zero-based field index in a line.
  Type type = Type::empty;
  std::string name{};  ///< Empty if the header does not name it.
  /// One value for each previewed row, NaN where it is missing. Only the first 256 columns are sampled.
  std::vector<double> sample{};
  std::size_t number_count = 0;
  std::size_t integer_literal_count = 0;  ///< Numbers written without a decimal mark or an exponent.
  bool has_fraction = false;              ///< Whether any value is not an integer.

  bool is_numeric() const { return type == Type::numeric; }
};

using Columns = std::vector<const Column*>;

}  // namespace diorama::formats
