#include "formats/table/preview.hpp"

#include <algorithm>

#include "formats/input/scanner.hpp"

namespace diorama::formats {

TablePreview::TablePreview(const Source& source) {
  constexpr std::size_t min_head_lines = 8, max_head_lines = 400;
  const std::uint64_t text_start = source.text_start();
  for (std::uint64_t size = 1 << 16;; size = std::min(4 * size, max_head_size)) {
    lines_.clear();
    buffers_.clear();
    const std::size_t line_count = append_lines(source, text_start, size, false, max_head_lines);
    if (line_count >= min_head_lines || text_start + size >= source.size()) break;
    if (size < max_head_size) continue;
    is_truncated_ = line_count < 3;
    break;
  }
  head_line_count_ = lines_.size();
  if (lines_.empty()) return;

  constexpr std::uint64_t window_size = 1 << 11, window_count = 24, max_window_lines = 16;
  const std::uint64_t head_end = lines_.back().offset + lines_.back().text.size();
  const std::uint64_t stride = std::max((source.size() - head_end) / window_count, window_size / 8);
  for (std::uint64_t offset = head_end; offset < source.size(); offset += stride)
    append_lines(source, offset, std::min(stride, window_size), true, max_window_lines);
}

/// Appends the complete lines among `size` bytes at `offset`. Returns how many are not comments.
std::size_t TablePreview::append_lines(const Source& source, std::uint64_t offset, std::uint64_t size,
                                       bool skip_first_line, std::size_t max_line_count) {
  constexpr std::size_t max_total_line_count = 1 << 15;
  const std::string& buffer = buffers_.emplace_back(source.text(offset, size));
  const bool reaches_end = offset + buffer.size() == source.size();
  std::string_view text = buffer;
  if (skip_first_line) take_line(text);
  std::size_t line_count = 0;
  while (!text.empty() && line_count < max_line_count && lines_.size() < max_total_line_count) {
    const std::string_view line = take_line(text);
    if (trimmed(line).empty() || (text.empty() && !reaches_end)) continue;
    const bool is_comment = comment_mark_size(trimmed(line)) > 0;
    lines_.push_back({line, offset + (line.data() - buffer.data()), is_comment});
    line_count += !is_comment || may_start_with_label(trimmed(line));
  }
  return line_count;
}

std::size_t TablePreview::split_lines(char separator) {
  // Splitting `1,5 2,5 3,5` at commas leaves `5 2`, which must not pass for a number with grouped digits.
  const auto is_counted = [separator](std::string_view field) {
    const std::size_t space = separator == ',' ? field.rfind(' ') : std::string_view::npos;
    return is_numeric_field(field) && (space == std::string_view::npos || !is_digit(field[space + 1]));
  };
  std::size_t row_count = 0;
  for (PreviewLine& line : lines_) {
    line.fields.clear();
    if (!line.is_comment || may_start_with_label(trimmed(line.text))) split(line.text, separator, line.fields);
    line.numeric_count = line.fields.size() < 2 ? 0 : std::ranges::count_if(line.fields, is_counted);
    row_count += line.numeric_count >= 3;
  }
  return row_count;
}

}  // namespace diorama::formats
