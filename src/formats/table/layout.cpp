// Infers the layout of a table from its preview: the separator, the columns, the header and the first row.

#include <algorithm>
#include <cmath>
#include <functional>
#include <ranges>

#include "formats/input/scanner.hpp"
#include "formats/table/column_names.hpp"
#include "formats/table/header.hpp"
#include "formats/table/table.hpp"

namespace diorama::formats {
namespace {

using PreviewRows = std::vector<const PreviewLine*>;

/// Of those that give the same row count, the first is selected.
constexpr std::array table_separators{';', '\t', '|', ',', ' '};

bool has_unbalanced_bracket(std::string_view field) {
  int depth = 0;
  for (const char c : field) depth += (c == '(' || c == '[' || c == '{') - (c == ')' || c == ']' || c == '}');
  return depth != 0;
}

bool is_integer_literal(std::string_view field) { return field.find_first_of(".,eE") == std::string_view::npos; }

/// Accepts either decimal mark: a sample only informs heuristics, and `Table::read` reports invalid fields.
double parse_sample_value(std::string_view field) {
  return field_number(field, '.').or_else([&] { return field_number(field, ','); }).value_or(NAN);
}

bool is_strictly_monotonic(const std::vector<double>& values) {
  return std::ranges::adjacent_find(values, std::not_fn(std::less{})) == values.end() ||
         std::ranges::adjacent_find(values, std::not_fn(std::greater{})) == values.end();
}

}  // namespace

class TableAnalyzer {
 public:
  explicit TableAnalyzer(const Source& source) : table_(source), preview_(source) {}

  std::optional<Table> analyze() {
    if (preview_.is_truncated() || !select_separator()) return std::nullopt;
    classify_columns();
    const std::optional<std::size_t> first_row = find_header_and_first_row();
    if (!first_row) return std::nullopt;
    collect_rows(*first_row);
    if (rows_.empty() || (table_.get_numeric_columns().size() < 3 && !has_coordinate_names_)) return std::nullopt;
    table_.start_ = preview_.get_lines()[*first_row].offset;
    table_.has_corner_ = !table_.has_names_ && starts_with_corner();
    if (starts_with_default_header()) {
      table_.has_blank_first_heading_ = rows_[0]->fields[0].empty();
      table_.default_header_end_ = rows_[1]->offset;
      rows_.erase(rows_.begin());
    }
    sample_columns();
    table_.number_format_ = NumberFormat(rows_, table_.separator_);
    table_.has_code_syntax_ = 2 * count_code_rows() > rows_.size();
    table_.is_recognizable_ = is_tabular(*first_row);
    return std::move(table_);
  }

  bool is_truncated() const { return preview_.is_truncated(); }

 private:
  /// Also collects `rows_`: the lines with three numbers or, if there are none, a header that names coordinates.
  bool select_separator() {
    std::size_t max_row_count = 0;
    for (const char separator : table_separators) {
      const std::size_t row_count = preview_.split_lines(separator);
      if (row_count > max_row_count) table_.separator_ = separator;
      max_row_count = std::max(max_row_count, row_count);
    }
    if (max_row_count == 0) return select_header_separator();
    if (table_.separator_ != table_separators.back()) preview_.split_lines(table_.separator_);
    // Lines that start with `#` define the columns only if no others do.
    for (const bool is_comment : {false, true}) {
      for (const PreviewLine& line : preview_.get_lines()) {
        if (line.numeric_count >= 3 && line.is_comment == is_comment) rows_.push_back(&line);
      }
      if (!rows_.empty()) break;
    }
    return true;
  }

  /// For a table in which a named coordinate is empty in every previewed row.
  bool select_header_separator() {
    for (const char separator : std::span(table_separators).first(table_separators.size() - 1)) {
      preview_.split_lines(separator);
      for (const PreviewLine& line : preview_.get_head()) {
        const auto axes = find_named_axes(std::vector<std::string>(line.fields.begin(), line.fields.end()));
        if (axes.empty() || !axes[0].z) continue;
        table_.separator_ = separator;
        table_.columns_.resize(line.fields.size());
        return true;
      }
    }
    return false;
  }

  /// Creates as many columns as the median row has fields, each of the type of most of its fields.
  void classify_columns() {
    std::vector<Column>& columns = table_.columns_;
    if (!rows_.empty()) {
      auto widths = rows_ | std::views::transform([](const PreviewLine* row) { return row->fields.size(); }) |
                    std::ranges::to<std::vector>();
      std::ranges::sort(widths);
      columns.resize(widths[widths.size() / 2]);
      is_ragged_ = widths.front() != widths.back();
    }
    classify_columns_from(0);
    table_.has_label_column_ = !columns[0].is_numeric();
    sample_columns();
  }

  void classify_columns_from(std::size_t first_index) {
    std::vector<Column>& columns = table_.columns_;
    std::vector<std::ptrdiff_t> number_surplus(columns.size());
    for (const PreviewLine* row : rows_) {
      for (std::size_t i = first_index; i < std::min(row->fields.size(), columns.size()); ++i) {
        if (is_missing(row->fields[i])) continue;
        // Numbers such as 1,234.5 count, so that they are rejected and not skipped as text.
        number_surplus[i] += is_numeric_field(row->fields[i]) ? 1 : -1;
        columns[i].type = number_surplus[i] >= 0 ? Column::Type::numeric : Column::Type::text;
      }
    }
    for (std::size_t i = first_index; i < columns.size(); ++i) columns[i].index = i;
  }

  void sample_columns() {
    constexpr std::size_t max_sampled_column_count = 256;
    for (Column& column : table_.columns_) {
      column = {column.index, column.type, std::move(column.name)};
      if (column.index < max_sampled_column_count) column.sample.assign(rows_.size(), NAN);
    }
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      for (auto&& [column, field] : std::views::zip(table_.columns_, rows_[row]->fields)) {
        const double value = parse_sample_value(field);
        if (!std::isfinite(value)) continue;
        if (!column.sample.empty()) column.sample[row] = value;
        ++column.number_count;
        column.integer_literal_count += is_integer_literal(field);
        column.has_fraction |= value != std::floor(value);
      }
    }
  }

  bool is_comment(const PreviewLine& line) const {
    return line.fields.empty() || table_.is_comment(line.text, line.fields);
  }

  /// Whether `line` is a single number, as before each run of rows in a PTS file.
  bool is_count_line(const PreviewLine& line) const {
    return line.fields.size() == 1 && to_number(line.text).has_value();
  }

  /// Whether `line` has some number, and otherwise only missing values and perhaps a label.
  bool is_sparse_row(const PreviewLine& line) const {
    if (is_comment(line) || is_count_line(line) || table_.count_numbers(line.fields) == 0) return false;
    return std::ranges::all_of(line.fields | std::views::drop(table_.has_label_column_ ? 1 : 0),
                               [](std::string_view field) { return is_numeric_field(field) || is_missing(field); });
  }

  /// Two numbers are enough, so that a damaged first row is rejected and not skipped as a title.
  bool is_row(const PreviewLine& line) const { return !is_comment(line) && table_.count_numbers(line.fields) >= 2; }

  /// A molecule in XYZ starts with an atom count and a line of free text, which may contain numbers.
  bool starts_with_molecule_preamble() const {
    const auto head = preview_.get_head();
    return head.size() > 2 && table_.has_label_column_ && is_count_line(head[0]) &&
           (head[1].fields.size() != table_.columns_.size() || head[1].text.contains('='));
  }

  std::optional<TableHeader> find_header(std::span<const PreviewLine>::iterator first_row) {
    const auto head = preview_.get_head();
    const RowLayout layout{table_.separator_, table_.columns_, is_ragged_};
    const auto complete_row = std::find_if(first_row, head.end(), [&](const PreviewLine& line) {
      return !is_comment(line) && table_.is_complete_row(line.fields);
    });
    auto header = find_coordinate_header({head.begin(), complete_row}, layout);
    has_coordinate_names_ = header.has_value();
    if (header) return header;
    while (first_row != head.begin() && is_sparse_row(first_row[-1])) --first_row;
    return find_generic_header({head.begin(), first_row}, layout);
  }

  /// Returns the index of the line at which reading starts.
  std::optional<std::size_t> find_header_and_first_row() {
    const auto head = preview_.get_head();
    auto first_row = std::find_if(head.begin() + (starts_with_molecule_preamble() ? 2 : 0), head.end(),
                                  [&](const PreviewLine& line) { return is_row(line); });
    if (auto header = find_header(first_row); header && header->line_index + 1 < head.size()) {
      apply_header(*header);
      // Units or a count may follow the header. Reading starts within the head, so that it misses no row.
      first_row = std::find_if(head.begin() + header->line_index + 1, head.end() - 1,
                               [&](const PreviewLine& line) { return is_row(line) || is_sparse_row(line); });
    }
    if (first_row == head.end()) return std::nullopt;
    const std::size_t index = first_row - head.begin();
    for (std::size_t i = index; i > 0 && i + 3 > index; --i) table_.has_counts_ |= is_count_line(head[i - 1]);
    return index;
  }

  void apply_header(TableHeader& header) {
    std::vector<Column>& columns = table_.columns_;
    const std::size_t row_width = columns.size();
    columns.resize(std::max(row_width, header.names.size()));
    classify_columns_from(row_width);
    for (auto&& [column, name] : std::views::zip(columns, header.names)) column.name = std::move(name);
    table_.has_names_ = true;
    table_.has_blank_first_heading_ = columns[0].name.empty();
    table_.header_line_ = preview_.get_head()[header.line_index].text;
    table_.has_label_column_ |= contains_word("label name", lower_case(columns[0].name));
  }

  void collect_rows(std::size_t first_row) {
    rows_.clear();
    for (const PreviewLine& line : preview_.get_lines().subspan(first_row)) {
      if (table_.is_skipped(line.text, line.fields, false)) continue;
      if (table_.count_numbers(line.fields) >= (table_.has_names_ ? 1 : 2)) rows_.push_back(&line);
    }
  }

  /// Whether the first row is a blank or a caption and then monotonic numbers, above a column of monotonic numbers.
  bool starts_with_corner() const {
    const Fields& heading = rows_[0]->fields;
    if (heading.size() < 4 || rows_.size() < 3 || !table_.columns_[0].is_numeric() || holds_number(heading[0]))
      return false;
    const auto parse_first_field = [](const PreviewLine* row) { return parse_sample_value(row->fields[0]); };
    return is_strictly_monotonic(
               {std::from_range, heading | std::views::drop(1) | std::views::transform(parse_sample_value)}) &&
           is_strictly_monotonic(
               {std::from_range, rows_ | std::views::drop(1) | std::views::transform(parse_first_field)});
  }

  /// pandas heads unnamed columns `0,1,2`, after an empty field if it writes the index.
  bool starts_with_default_header() const {
    if (table_.has_names_ || rows_.size() < 2) return false;
    const Fields& heading = rows_[0]->fields;
    const std::size_t first = heading[0].empty() ? 1 : 0;
    for (std::size_t i = first; i < heading.size(); ++i) {
      if (heading[i] != std::to_string(i - first)) return false;
    }
    if (first == 1) return rows_[1]->fields[0] == "0";
    return std::ranges::all_of(rows_ | std::views::drop(1), [](const PreviewLine* row) {
      return std::ranges::count_if(row->fields, std::not_fn(is_integer_literal)) >= 3;
    });
  }

  std::size_t count_code_rows() const {
    return std::ranges::count_if(rows_, [](const PreviewLine* row) {
      // Brackets that balance before the first number or after the last enclose a label or a note.
      const auto first = std::ranges::find_if(row->fields, holds_number);
      const auto last = std::ranges::find_last_if(row->fields, holds_number).begin();
      if (first == row->fields.end()) return false;
      const std::size_t begin = first->data() - row->text.data(), end = last->data() - row->text.data();
      return has_unbalanced_bracket(row->text.substr(0, begin)) || has_unbalanced_bracket(row->text.substr(0, end)) ||
             has_unbalanced_bracket(row->text.substr(end));
    });
  }

  bool is_tabular(std::size_t first_row) const {
    // A header that names coordinates may follow a preamble of any length.
    const std::size_t line_count =
        std::ranges::count_if(preview_.get_lines().subspan(has_coordinate_names_ ? first_row : 0),
                              [&](const PreviewLine& line) { return !is_comment(line); });
    if (table_.has_code_syntax_ || 2 * rows_.size() < line_count) return false;
    if (has_coordinate_names_ || (table_.has_names_ && table_.separator_ != ' ')) return true;
    // Three consecutive numbers must follow at most a date, a time and a label.
    const Columns numeric = table_.get_numeric_columns();
    const auto is_text = [](const Column& column) { return column.type == Column::Type::text; };
    const std::size_t text_count = std::ranges::count_if(table_.columns_, is_text);
    if (rows_.size() == 1 && text_count > 1) return false;
    for (std::size_t i = 0; i + 2 < numeric.size() && numeric[i]->index <= 3; ++i) {
      const auto triple =
          std::span(table_.columns_).subspan(numeric[i]->index, numeric[i + 2]->index - numeric[i]->index);
      if (std::ranges::none_of(triple, is_text)) return true;
    }
    return false;
  }

  Table table_;
  TablePreview preview_;
  PreviewRows rows_;
  bool is_ragged_ = false;
  bool has_coordinate_names_ = false;
};

std::optional<Table> Table::find(const Source& source) { return TableAnalyzer(source).analyze(); }

Table Table::require(const Source& source) {
  TableAnalyzer analyzer(source);
  if (auto table = analyzer.analyze()) return std::move(*table);
  if (analyzer.is_truncated())
    throw_load_error(ErrorKind::limit, "its first three lines are over the limit of {} bytes",
                     TablePreview::max_head_size);
  throw_parse_error("no line near its start has three numbers, for x, y and z");
}

}  // namespace diorama::formats
