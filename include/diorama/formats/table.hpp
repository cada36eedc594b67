#pragma once

#include <diorama/base/array.hpp>
#include <diorama/base/error.hpp>
#include <filesystem>
#include <string>
#include <vector>

namespace diorama {

struct TableColumn {
  std::string name{};      ///< Safe to print. Empty if the table has no names.
  Array<double> values{};  ///< One for each row; NaN where it is missing.
};

/// Reads a table with three or more columns of numbers, as `load` reads one for a point cloud. The path `-` is standard
/// input. Each of `selectors` is a column's name, in any letter case, or its number from 1; if there are none, the
/// columns are those that hold x, y and z, or those of each cell of a matrix. A column that is not there fails with
/// `invalid_options`; columns that are ambiguous, and a file of another format, fail with `bad_file`.
Result<std::vector<TableColumn>> read_table(const std::filesystem::path& path,
                                            const std::vector<std::string>& selectors = {});

}  // namespace diorama
