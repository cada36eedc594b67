#include "formats/table/header.hpp"

#include <algorithm>
#include <set>

#include "formats/input/scanner.hpp"
#include "formats/table/column_names.hpp"
#include "formats/table/column_values.hpp"

namespace diorama::formats {
namespace {

using HeaderNames = std::vector<std::string>;

bool is_unit_annotation(std::string_view field) { return field.starts_with('(') || field.starts_with('['); }

/// With a `separator` of ' ', a unit in brackets stays with its name, and a line of prose gives no names.
HeaderNames split_names(std::string_view text, char separator) {
  Fields fields;
  split(text, separator, fields);
  HeaderNames names;
  for (const std::string_view field : fields) {
    if (separator == ' ' && contains_word("and are as at for from in is of the to vs with", lower_case(field)))
      return {};
    if (separator == ' ' && is_unit_annotation(field) && !names.empty()) {
      names.back().append(" ").append(field);
    } else {
      names.emplace_back(field);
    }
  }
  for (std::string& name : names) std::ranges::replace_if(name, is_space, ' ');
  return names;
}

/// Splits at tabs and at runs of spaces, so that `Point ID` is one name.
HeaderNames split_aligned_names(std::string_view text) {
  std::string tabbed(text);
  for (std::size_t i = tabbed.find("  "); i != std::string::npos; i = tabbed.find("  ", i)) tabbed[i] = '\t';
  HeaderNames names = split_names(tabbed, '\t');
  std::erase(names, "");
  return names;
}

std::string_view strip_comment_mark(const PreviewLine& line) {
  if (!line.is_comment) return line.text;
  const std::string_view text = trimmed(line.text);
  return text.substr(std::min(text.find_first_not_of("#%/!"), text.size()));
}

struct HeaderCandidate {
  HeaderNames names;
  char separator;
};

/// Every way to split a line into three or more names, also without a caption such as `Columns:` or `VARIABLES =`.
std::vector<HeaderCandidate> list_candidates(const PreviewLine& line, char row_separator) {
  std::vector<HeaderCandidate> candidates;
  const auto add_candidate = [&](HeaderNames names, char separator) {
    if (names.size() >= 3) candidates.push_back({std::move(names), separator});
  };
  const auto add_splits = [&](std::string_view text) {
    if (row_separator != ' ') add_candidate(split_names(text, row_separator), row_separator);
    if (row_separator != ',') add_candidate(split_names(text, ','), ',');
    add_candidate(split_names(text, ' '), ' ');
    add_candidate(split_aligned_names(text), ' ');
  };
  const std::string_view text = strip_comment_mark(line);
  const std::size_t caption_end = std::min(text.find(": "), text.find('='));
  if (caption_end != std::string_view::npos &&
      !text.substr(0, caption_end).contains(row_separator == ' ' ? ',' : row_separator))
    add_splits(text.substr(caption_end + 1));
  add_splits(text);
  return candidates;
}

/// R's `write.table` and pandas' `to_string` give no name to the first column, which labels or numbers the rows.
bool omits_row_labels(const HeaderNames& names, const RowLayout& layout) {
  if (names.size() + 1 != layout.columns.size()) return false;
  const Column& first = layout.columns.front();
  if (classify_name(names.front()) == NameRole::id) return false;
  if (first.type == Column::Type::text) return true;
  if (!has_unique_integers(first) || (layout.separator == ',' && !is_counter(first))) return false;
  Columns columns;
  for (const Column& column : layout.columns) columns.push_back(&column);
  return first.sample.front() == 1 || infer_coordinates(columns).index > 0;
}

/// Aligns the names of a header in the rows' own syntax with the columns. Returns false if they do not fit.
bool align_names(HeaderNames& names, const PreviewLine& line, const RowLayout& layout) {
  const std::size_t width = layout.columns.size();
  if (names.size() >= width) return names.size() == width || layout.separator != ' ';
  if (omits_row_labels(names, layout)) {
    names.emplace(names.begin());
    return true;
  }
  if (layout.separator == ',' && std::ranges::any_of(layout.columns.subspan(names.size()), &Column::is_numeric)) {
    throw_parse_error_at(
        line.offset,
        "there are {} names but {} fields in a row; if commas are its decimal marks, separate the fields with ';'",
        names.size(), width);
  }
  return layout.separator != ' ';
}

/// Whether names that differ in count from the columns still describe the leading ones.
bool names_leading_columns(const HeaderCandidate& candidate, const NamedAxes& axes, const RowLayout& layout) {
  if (!axes.z || std::max({axes.x, axes.y, *axes.z}) >= layout.columns.size()) return false;
  const std::size_t first_axis = std::min({axes.x, axes.y, *axes.z});
  if (std::max({axes.x, axes.y, *axes.z}) != first_axis + 2) return false;
  if (first_axis == 0) return layout.columns[0].type != Column::Type::text && !has_unique_integers(layout.columns[0]);
  // Names that contain spaces shift the later ones.
  const bool has_exact_indices = candidate.separator != ' ' || candidate.names.size() < layout.columns.size();
  return first_axis == 1 && has_exact_indices &&
         (layout.is_ragged || classify_name(candidate.names[0]) != NameRole::other);
}

std::optional<HeaderNames> parse_coordinate_header(const PreviewLine& line, const RowLayout& layout) {
  std::optional<HeaderNames> partial_names;
  for (HeaderCandidate& candidate : list_candidates(line, layout.separator)) {
    HeaderNames& names = candidate.names;
    const std::vector<NamedAxes> matches = find_named_axes(names);
    if (matches.empty()) continue;
    const NamedAxes& axes = matches.front();
    // Neither `X 1.5 Y 2 Z 3` nor `Origin x y 10 20` is a header, but `x,y,z,2024` is.
    const auto is_text = [&](std::size_t i) {
      return i < layout.columns.size() && layout.columns[i].type == Column::Type::text;
    };
    if (std::ranges::any_of(names, holds_number) && (!axes.z || is_text(axes.x) || axes.y == axes.x + 2)) continue;
    if (names.size() == layout.columns.size()) return std::move(names);
    if (!line.is_comment && candidate.separator == layout.separator && align_names(names, line, layout))
      return std::move(names);
    if (partial_names || !names_leading_columns(candidate, axes, layout)) continue;
    if (names.size() > layout.columns.size()) names.resize(candidate.separator == ' ' ? 3 : layout.columns.size());
    partial_names = std::move(names);
  }
  return partial_names;
}

std::optional<HeaderNames> parse_generic_header(const PreviewLine& line, const RowLayout& layout) {
  HeaderNames names = split_names(strip_comment_mark(line), layout.separator);
  if (names.size() < 3 || std::ranges::any_of(names, holds_number)) return std::nullopt;
  if (line.is_comment) {
    const bool is_header = names.size() == layout.columns.size() && classify_name(names[0]) != NameRole::other;
    return is_header ? std::optional(names) : std::nullopt;
  }
  if (align_names(names, line, layout)) return names;
  names = split_aligned_names(line.text);
  return names.size() == layout.columns.size() ? std::optional(names) : std::nullopt;
}

/// Units repeat, as in `s,m,m,m`, or are in brackets.
bool is_unit_row(const HeaderNames& names) {
  return std::set(names.begin(), names.end()).size() < names.size() || is_unit_annotation(names.back());
}

}  // namespace

std::optional<TableHeader> find_coordinate_header(std::span<const PreviewLine> lines, const RowLayout& layout) {
  constexpr std::size_t max_line_count = 512;
  const std::size_t first_index = lines.size() - std::min(lines.size(), max_line_count);
  for (std::size_t i = lines.size(); i-- > first_index;) {
    if (auto names = parse_coordinate_header(lines[i], layout)) return TableHeader{i, std::move(*names)};
  }
  return std::nullopt;
}

std::optional<TableHeader> find_generic_header(std::span<const PreviewLine> lines, const RowLayout& layout) {
  std::optional<TableHeader> header;
  for (std::size_t i = lines.size(); i > 0 && i + 3 > lines.size(); --i) {
    auto names = parse_generic_header(lines[i - 1], layout);
    if (!names) continue;
    header = TableHeader{i - 1, std::move(*names)};
    if (!is_unit_row(header->names)) break;
  }
  return header;
}

}  // namespace diorama::formats
