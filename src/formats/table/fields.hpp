#pragma once

#include <optional>
#include <string_view>
#include <vector>

// Takes the text of a table apart, and tells what each field holds.

namespace diorama::formats {

using Fields = std::vector<std::string_view>;

/// Takes the first line off `text`. A field in quotes may have line breaks.
std::string_view take_line(std::string_view& text);

/// A separator of ' ' stands for any run of blanks. Quotes come off, and so do empty fields at the end.
void split(std::string_view line, char separator, Fields& fields);

/// 0 if the line is no comment.
std::size_t comment_mark_size(std::string_view line);

/// Whether `line`, a comment by its mark, could also be a row with a label such as `#4`.
bool may_start_with_label(std::string_view line);

/// Also with a typographic minus.
std::optional<double> field_number(std::string_view field, char decimal_mark);

/// With either decimal mark.
bool holds_number(std::string_view field);

/// A number that was formatted for people: `1,234.5`, `3.5 kg`, `12%`, `$4`.
bool holds_formatted_number(std::string_view field);

inline bool is_numeric_field(std::string_view field) { return holds_number(field) || holds_formatted_number(field); }

/// Empty, a word such as NA, or a spreadsheet's error.
bool is_missing(std::string_view field);

/// The label of a row that sums up the others.
bool labels_total(std::string_view field);

}  // namespace diorama::formats
