#pragma once

#include <span>

#include "formats/table/preview.hpp"

namespace diorama::formats {

/// The decimal mark of a table. One mark applies to the whole file, so a thousands separator is rejected, not misread.
class NumberFormat {
 public:
  NumberFormat() = default;
  /// Infers the format from `rows`, whose fields were split at `separator`.
  NumberFormat(std::span<const PreviewLine* const> rows, char separator);

  /// Returns no value for a field that is not a number in this format, or that is ambiguous.
  std::optional<double> parse_number(std::string_view field) const {
    if (ambiguous_mark_ != '\0' && is_ambiguous(field)) return std::nullopt;
    const auto number = field_number(field, decimal_marks_.front());
    return number || decimal_marks_.size() == 1 ? number : field_number(field, decimal_marks_.back());
  }

  /// Throws the error for a `field` that `parse_number` rejected, in the line at `line_offset`.
  [[noreturn]] void reject_field(std::uint64_t line_offset, std::string_view field) const;

 private:
  bool is_ambiguous(std::string_view field) const;

  std::string_view decimal_marks_ = ".,";
  char ambiguous_mark_ = ',';  ///< May be either a decimal mark or a thousands separator. NUL if neither mark may.
};

}  // namespace diorama::formats
