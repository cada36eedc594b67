#include <diorama/base/text.hpp>

#include "formats/assembly/cloud.hpp"
#include "formats/assembly/draft.hpp"
#include "formats/readers.hpp"
#include "formats/table/column_values.hpp"
#include "formats/table/columns.hpp"

namespace diorama::formats {
namespace {

/// A wide point cloud mixes integer and real attributes; the columns of a matrix are all alike.
bool is_plausible_matrix(const Table& table) {
  const Columns numeric = table.get_numeric_columns();
  if (table.has_corner() && !table.has_default_header()) return true;
  if (table.has_names() || numeric.size() < min_bare_matrix_width) return false;
  const std::size_t real_count = std::ranges::count_if(numeric, &Column::has_fraction);
  return real_count == 0 || 10 * real_count >= 9 * numeric.size();
}

/// Throws if the rows could as well be something other than points.
void check_rows_are_points(const Table& table) {
  const Columns numeric = table.get_numeric_columns();
  const auto describe_points = [&] { return describe_selection({numeric.begin(), numeric.begin() + 3}); };
  if (is_plausible_matrix(table)) {
    throw_parse_error(
        "its {} columns are ambiguous: a matrix of heights, which 'diorama plot' draws, or points, the first {}",
        numeric.size(), describe_points());
  }
  if (!table.has_names() && has_shared_vertices(numeric)) {
    throw_parse_error(
        "its nine columns are ambiguous: triangles, which are read from a file named .vert or .raw, or points, the "
        "first {}",
        describe_points());
  }
}

/// x, y and z; then nothing, one scalar to color by, or red, green and blue.
Columns select_point_columns(const Table& table, std::span<const std::string> selectors) {
  if (selectors.empty()) {
    check_rows_are_points(table);
  } else if (selectors.size() != 3 && selectors.size() != 4 && selectors.size() != 6) {
    throw_load_error(ErrorKind::invalid_options, "expected 3, 4 or 6 columns, not {}", selectors.size());
  }
  Columns columns =
      selectors.empty() ? select_coordinates(table, TableUse::point_cloud) : resolve_columns(table, selectors);
  if (columns.size() == 3) columns.append_range(select_colors(table, columns));
  return columns;
}

}  // namespace

void read_points(Reading& reading) {
  Table table = Table::require(reading.source);
  table.skip_default_header();
  const Columns columns = select_point_columns(table, reading.options.columns);
  for (const Column* column : columns) reading.model.columns.push_back({column->index + 1, printable(column->name)});
  Draft draft;
  Batch batch;
  Array<double> scalars;
  table.read(columns, false, [&](std::span<const double> values, std::size_t remaining) {
    batch.clear();
    for (std::size_t i = 0; i < values.size(); i += columns.size()) {
      batch.positions.emplace_back(values[i], values[i + 1], values[i + 2]);
      if (columns.size() == 4) scalars.push_back(values[i + 3]);
      if (columns.size() == 6) batch.levels.emplace_back(values[i + 3], values[i + 4], values[i + 5]);
    }
    draft.append(batch, remaining);
  });
  if (!scalars.empty()) draft.colors = map_scalars_to_colors(scalars, plain_color);
  add_draft(reading, std::move(draft));
}

}  // namespace diorama::formats
