// Reads the rows of a table. layout.cpp infers its layout.

#include "formats/table/table.hpp"

#include <algorithm>
#include <cmath>

#include "formats/input/scanner.hpp"

namespace diorama::formats {
namespace {

/// Pieces of whole lines, of which none ends at a line break in quotes.
Cuts cut_rows(const Source& source, std::uint64_t begin) {
  constexpr std::uint64_t longest_field = 1 << 12;
  Cuts cuts = cut_lines(source, begin);
  for (std::size_t i = 1; i + 1 < cuts.size(); ++i) {
    const std::uint64_t from = cuts[i] - longest_field;
    const std::string around = source.text(from, 2 * longest_field);
    if (!around.contains('"')) continue;
    std::string_view rest = around;
    rest.remove_prefix(rest.find_first_of("\r\n") + 1);
    while (around.size() - rest.size() < longest_field) take_line(rest);
    if (!rest.empty() || from + around.size() == source.size()) cuts[i] = from + around.size() - rest.size();
  }
  return cuts;
}

}  // namespace

Columns Table::get_numeric_columns() const {
  Columns numeric;
  for (const Column& column : columns_) {
    if (column.is_numeric()) numeric.push_back(&column);
  }
  return numeric;
}

/// Counts the numbers in the columns that are not text.
std::size_t Table::count_numbers(const Fields& fields) const {
  std::size_t count = 0;
  for (std::size_t i = 0; i < std::min(fields.size(), columns_.size()); ++i)
    count += columns_[i].type != Column::Type::text && is_numeric_field(fields[i]);
  return count;
}

/// Whether there are three numbers, and no numeric column holds text.
bool Table::is_complete_row(const Fields& fields) const {
  for (std::size_t i = has_label_column_ ? 1 : 0; i < std::min(fields.size(), columns_.size()); ++i) {
    if (columns_[i].is_numeric() && !is_numeric_field(fields[i]) && !is_missing(fields[i])) return false;
  }
  return count_numbers(fields) >= 3;
}

/// A complete row whose label is `#4` is not a comment.
bool Table::is_comment(std::string_view line, const Fields& fields) const {
  if (fields.empty() || comment_mark_size(fields[0]) == 0) return false;
  if (!has_label_column_) return true;
  const std::string_view text = trimmed(line);
  return !(text.starts_with('"') || may_start_with_label(text)) || !is_complete_row(fields);
}

bool Table::is_skipped(std::string_view line, const Fields& fields, bool labels) const {
  if (fields.empty() || is_comment(line, fields) || labels_total(fields[0]) || line == header_line_) return true;
  return (labels && !holds_number(fields[0])) || (has_counts_ && fields.size() == 1 && to_number(fields[0]));
}

/// `field_count` excludes empty fields at the end of `line`, which count toward `required_count`.
void Table::check_field_count(std::string_view line, std::uint64_t offset, std::size_t field_count,
                              std::size_t required_count) const {
  if (separator_ == ' ' || std::cmp_less(std::ranges::count(line, separator_) + 1, required_count))
    throw_parse_error_at(offset, "it has {} of the {} fields that a row needs", field_count, required_count);
}

void Table::parse(const Piece& piece, const Columns& selected, bool labels, Array<double>& values) const {
  const std::size_t width = columns_.size();
  std::size_t required_count = std::ranges::max(selected, {}, &Column::index)->index + 1;
  // Without a header, only the field count reveals unquoted commas in numbers: `1,200,3,4` above `950,5,6`.
  if (separator_ == ',' && !has_names_)
    required_count = std::max(required_count, get_numeric_columns().back()->index + 1);
  values.clear();
  Fields fields;
  for (std::string_view text = piece.bytes; !text.empty();) {
    const std::string_view line = take_line(text);
    const std::uint64_t offset = piece.offset + (line.data() - piece.bytes.data());
    split(line, separator_, fields);
    if (is_skipped(line, fields, labels)) continue;
    if (fields.size() > width && (labels || separator_ == ',') && holds_number(fields[width]))
      throw_parse_error_at(offset, "it has {} fields, but the rows before it have {}", fields.size(), width);
    if (fields.size() < required_count) check_field_count(line, offset, fields.size(), required_count);
    for (const Column* column : selected) {
      const std::string_view field = column->index < fields.size() ? fields[column->index] : "";
      const auto number = number_format_.parse_number(field);
      const bool is_caption = has_corner_ && offset == start_ && column->index == 0;
      if (!number && !is_missing(field) && !is_caption) number_format_.reject_field(offset, field);
      values.push_back(number.value_or(NAN));
    }
  }
}

void Table::read(const Columns& selected, bool labels,
                 const std::function<void(std::span<const double>, std::size_t remaining)>& use) const {
  read_pieces<Array<double>>(
      *source_, cut_rows(*source_, start_),
      [&](const Piece& piece, Array<double>& values) { parse(piece, selected, labels, values); },
      [&](const Piece& piece, const Array<double>& values) { use(values, piece.remaining); });
}

}  // namespace diorama::formats
