#include <diorama/formats/table.hpp>

#include "formats/archives/containers.hpp"
#include "formats/input/reporting.hpp"
#include "formats/input/scanner.hpp"
#include "formats/readers.hpp"
#include "formats/table/columns.hpp"

namespace diorama {
namespace formats {
namespace {

/// Throws unless `source` is a table, by the same tests as for a point cloud.
void check_is_table(const Source& source, const std::filesystem::path& path, bool has_selected_columns) {
  const Format format = detect_format(source, get_extension(path), has_selected_columns);
  if (format.read == read_points || format.read == read_vert) return;
  if (format.read != read_with_assimp)
    throw_parse_error("it is not a table but a model in the {} format; view it with: diorama FILE", format.name);
  Table::require(source);
  throw_parse_error("it is not a table; to read it as one, pass --columns X,Y,Z");
}

/// A row of x, y and z for each cell. Without headings, x and y count the columns and the rows from 0.
std::vector<TableColumn> read_matrix(const Table& table) {
  const Columns all = table.get_numeric_columns();
  Array<double> cells;
  table.read(all, false, [&](std::span<const double> values, std::size_t /*remaining*/) {
    cells.insert(cells.end(), values.begin(), values.end());
  });
  const bool has_headings = table.has_corner();
  const std::size_t width = all.size(), first = has_headings ? 1 : 0;
  std::vector<TableColumn> columns(3);
  for (std::size_t row = first; row < cells.size() / width; ++row) {
    for (std::size_t column = first; column < width; ++column) {
      columns[0].values.push_back(has_headings ? cells[column] : static_cast<double>(column));
      columns[1].values.push_back(has_headings ? cells[row * width] : static_cast<double>(row));
      columns[2].values.push_back(cells[row * width + column]);
    }
  }
  return columns;
}

std::vector<TableColumn> read_columns(Source& source, const std::filesystem::path& path,
                                      const std::vector<std::string>& selectors) {
  source.decode_utf16();
  check_is_table(source, path, !selectors.empty());
  Table table = Table::require(source);
  const bool is_bare_matrix = !table.has_names() && table.get_numeric_columns().size() >= min_bare_matrix_width;
  const bool is_indexed_points = table.has_default_header() && table.get_columns().size() == 4;
  if (selectors.empty() && table.has_corner() && !is_indexed_points) return read_matrix(table);
  table.skip_default_header();
  if (selectors.empty() && is_bare_matrix) return read_matrix(table);
  const Columns chosen =
      selectors.empty() ? select_coordinates(table, TableUse::plot) : resolve_columns(table, selectors);

  std::vector<TableColumn> columns;
  for (const Column* column : chosen) columns.push_back({printable(column->name)});
  table.read(chosen, false, [&](std::span<const double> values, std::size_t /*remaining*/) {
    for (std::size_t i = 0; i < values.size(); i += columns.size()) {
      for (std::size_t k = 0; k < columns.size(); ++k) columns[k].values.push_back(values[i + k]);
    }
  });
  return columns;
}

}  // namespace
}  // namespace formats

Result<std::vector<TableColumn>> read_table(const std::filesystem::path& path,
                                            const std::vector<std::string>& selectors) {
  return formats::catch_parse_errors(
      path, [&] { return formats::Source::open(path); },
      [&](formats::Source& source) {
        const formats::Provenance provenance = formats::unwrap_containers(source, path);
        return formats::read_columns(source, provenance.path, selectors);
      });
}

}  // namespace diorama
