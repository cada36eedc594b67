#pragma once

#include "formats/table/column.hpp"
#include "formats/table/preview.hpp"

namespace diorama::formats {

struct TableHeader {
  std::size_t line_index;          ///< In the preview's head.
  std::vector<std::string> names;  ///< By field index. May be shorter or longer than a row.
};

/// What a header has to fit.
struct RowLayout {
  char separator;
  std::span<const Column> columns;
  bool is_ragged;  ///< Whether the field count varies between rows.
};

/// Finds the last of `lines` that names coordinates. It may be a comment, and have another separator than the rows.
std::optional<TableHeader> find_coordinate_header(std::span<const PreviewLine> lines, const RowLayout& layout);

/// Finds any header among the last three of `lines`, which end where the rows start.
std::optional<TableHeader> find_generic_header(std::span<const PreviewLine> lines, const RowLayout& layout);

}  // namespace diorama::formats
