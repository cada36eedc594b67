#include "formats/table/number_format.hpp"

#include <algorithm>
#include <map>

#include "formats/input/scanner.hpp"

namespace diorama::formats {
namespace {

/// Whether `field` is also an integer with `mark` as its thousands separator: `1,200`, but not `0,200` or `1234,567`.
bool has_thousands_shape(std::string_view field, char mark) {
  if (field.size() < 5 || field[field.size() - 4] != mark) return false;
  const std::string_view leading = field.substr(0, field.size() - 4);
  const std::string_view digits = leading.substr(std::min(leading.find_first_of("0123456789"), leading.size()));
  return !digits.empty() && digits.size() <= 3 && digits[0] != '0' && std::ranges::all_of(digits, is_digit) &&
         std::ranges::all_of(field.substr(field.size() - 3), is_digit);
}

/// How one mark is used by the numbers that are valid only with it as their decimal mark.
struct MarkUsage {
  std::size_t count = 0;
  bool is_proven_decimal = false;  ///< Some number has no reading with a thousands separator.
  bool has_trailing_zero = false;
  double max_bare_integer = -1;  ///< Among the columns that use the mark; negative if they hold no bare integer.
};

MarkUsage compute_mark_usage(std::span<const PreviewLine* const> rows, char mark) {
  MarkUsage usage;
  std::map<std::size_t, std::pair<bool, double>> columns;
  for (const PreviewLine* row : rows) {
    for (std::size_t i = 0; i < row->fields.size(); ++i) {
      const std::string_view field = row->fields[i];
      const auto number = field_number(field, mark);
      if (!number) continue;
      auto& [uses_mark, max_integer] = columns.try_emplace(i, false, -1).first->second;
      if (!field.contains(mark)) {
        max_integer = std::max(max_integer, std::abs(*number));
        continue;
      }
      uses_mark = true;
      ++usage.count;
      usage.is_proven_decimal |= !has_thousands_shape(field, mark);
      usage.has_trailing_zero |= field.ends_with('0');
    }
  }
  for (const auto& [index, column] : columns) {
    if (column.first) usage.max_bare_integer = std::max(usage.max_bare_integer, column.second);
  }
  return usage;
}

}  // namespace

NumberFormat::NumberFormat(std::span<const PreviewLine* const> rows, char separator) {
  const MarkUsage point = compute_mark_usage(rows, '.'), comma = compute_mark_usage(rows, ',');
  // Semicolons imply a decimal comma, and programs that separate with spaces do not group digits.
  const bool is_fixed_precision =
      (separator == ';' || separator == ' ') && comma.count >= 6 && comma.max_bare_integer < 0;
  if (comma.count > point.count && (comma.is_proven_decimal || (is_fixed_precision && point.count == 0))) {
    decimal_marks_ = ",";
    ambiguous_mark_ = '\0';
  } else if (point.count > 0) {
    // `1.200` beside `950`: neither a fixed nor a shortest representation writes both.
    const bool may_group_digits = (separator == ';' || separator == '\t') && !point.is_proven_decimal &&
                                  point.has_trailing_zero && point.max_bare_integer >= 100;
    decimal_marks_ = ".";
    ambiguous_mark_ = may_group_digits ? '.' : '\0';
  }
}

bool NumberFormat::is_ambiguous(std::string_view field) const { return has_thousands_shape(field, ambiguous_mark_); }

void NumberFormat::reject_field(std::uint64_t line_offset, std::string_view field) const {
  if (const auto decimal = is_ambiguous(field) ? field_number(field, ambiguous_mark_) : std::nullopt) {
    throw_parse_error_at(
        line_offset,
        "{} is ambiguous: {:.0f} with a thousands separator, or {} with a decimal {}; save the numbers "
        "without thousands separators or with other than three decimals, or select other columns with "
        "--columns",
        quote(field), *decimal * 1000, *decimal, ambiguous_mark_ == ',' ? "comma" : "point");
  }
  throw_parse_error_at(line_offset, "{} is not a number{}", quote(field),
                       holds_formatted_number(field) ? "; save numbers without units or thousands separators"
                       : holds_number(field)         ? "; use one decimal mark throughout, and no thousands separators"
                                                     : "");
}

}  // namespace diorama::formats
