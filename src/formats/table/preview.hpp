#pragma once

#include <deque>
#include <span>

#include "formats/input/source.hpp"
#include "formats/table/fields.hpp"

namespace diorama::formats {

struct PreviewLine {
  std::string_view text;
  std::uint64_t offset;
  bool is_comment;
  Fields fields{};
  std::size_t numeric_count = 0;  ///< Fields that hold a number, formatted or not.
};

/// The non-blank lines from which a table's layout is inferred: the head of the file, then evenly spaced windows of
/// the remainder. The head grows until it holds several complete lines, however wide they are.
class TablePreview {
 public:
  static constexpr std::uint64_t max_head_size = 8 << 20;

  explicit TablePreview(const Source& source);
  TablePreview(const TablePreview&) = delete;

  /// Splits every line at `separator`. Returns the number of lines with three or more numbers.
  std::size_t split_lines(char separator);

  std::span<const PreviewLine> get_lines() const { return lines_; }
  /// The consecutive lines at the start of the file.
  std::span<const PreviewLine> get_head() const { return get_lines().first(head_line_count_); }
  /// Whether `max_head_size` bytes held too few lines to infer a layout.
  bool is_truncated() const { return is_truncated_; }

 private:
  std::size_t append_lines(const Source& source, std::uint64_t offset, std::uint64_t size, bool skip_first_line,
                           std::size_t max_line_count);

  std::deque<std::string> buffers_;
  std::vector<PreviewLine> lines_;
  std::size_t head_line_count_ = 0;
  bool is_truncated_ = false;
};

}  // namespace diorama::formats
