#pragma once

#include <vector>

#include "formats/input/pieces.hpp"
#include "formats/table/column.hpp"
#include "formats/table/number_format.hpp"

namespace diorama::formats {

/// A table of numbers in text, as people and spreadsheets save one: any usual separator or decimal mark, quotes,
/// titles, a header, comments, empty rows and columns of text.
class Table {
 public:
  /// Infers the layout from a preview of the file. Returns no table if there are no three columns of numbers.
  static std::optional<Table> find(const Source& source);
  /// Like `find`, but throws if there is no table.
  static Table require(const Source& source);

  /// All columns, by field index.
  const std::vector<Column>& get_columns() const { return columns_; }
  Columns get_numeric_columns() const;

  bool has_names() const { return has_names_; }

  /// Whether the header starts with an empty field, as it does above the index that pandas writes.
  bool has_blank_first_heading() const { return has_blank_first_heading_; }

  /// Whether the first row and the first column are the headings of a matrix, which meet in a blank or a caption.
  bool has_corner() const { return has_corner_; }

  /// Whether most rows have a field with an unbalanced bracket, as arrays and calls in source code do.
  bool has_code_syntax() const { return has_code_syntax_; }

  /// Whether the content alone shows a table, as opposed to prose, a log or source code that contains numbers.
  bool is_recognizable() const { return is_recognizable_; }

  /// Excludes the first row from `read` if it only numbers the columns from 0. To a matrix, that row holds x.
  void skip_default_header() { start_ = std::max(start_, default_header_end_); }
  bool has_default_header() const { return default_header_end_ > 0; }

  /// Reads the `selected` columns. `use` gets their values row by row, a piece at a time and in order; one that is
  /// missing is NaN. With `labels`, a line that starts with a word is skipped, and otherwise it is rejected.
  void read(const Columns& selected, bool labels,
            const std::function<void(std::span<const double>, std::size_t remaining)>& use) const;

 private:
  friend class TableAnalyzer;

  explicit Table(const Source& source) : source_(&source) {}

  std::size_t count_numbers(const Fields& fields) const;
  bool is_complete_row(const Fields& fields) const;
  bool is_comment(std::string_view line, const Fields& fields) const;
  bool is_skipped(std::string_view line, const Fields& fields, bool labels) const;
  void check_field_count(std::string_view line, std::uint64_t offset, std::size_t field_count,
                         std::size_t required_count) const;
  void parse(const Piece& piece, const Columns& selected, bool labels, Array<double>& values) const;

  const Source* source_;
  char separator_ = ' ';
  NumberFormat number_format_;
  std::vector<Column> columns_;
  std::uint64_t start_ = 0, default_header_end_ = 0;
  std::string header_line_;
  bool has_names_ = false;
  bool has_blank_first_heading_ = false;
  bool has_label_column_ = false;  ///< The first field of a row is text, which may start with `#`.
  bool has_counts_ = false;        ///< A line with one number comes before each run of rows, as in PTS files.
  bool has_corner_ = false;
  bool has_code_syntax_ = false;
  bool is_recognizable_ = false;
};

}  // namespace diorama::formats
