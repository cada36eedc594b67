#include "formats/table/columns.hpp"

#include <algorithm>
#include <ranges>

#include "formats/input/scanner.hpp"
#include "formats/table/column_names.hpp"
#include "formats/table/column_values.hpp"

namespace diorama::formats {
namespace {

/// Whether `name` contains `word`, perhaps with a unit or another word before or after it: `X (m)`, `pos_x`.
bool mentions(std::string_view name, std::string_view word) {
  const std::string lower = lower_case(name.substr(0, name.find_first_of("([")));
  const auto is_letter = [](char c) { return c >= 'a' && c <= 'z'; };
  for (std::size_t at = lower.find(word); at != std::string::npos; at = lower.find(word, at + 1)) {
    if ((at == 0 || !is_letter(lower[at - 1])) && !is_letter(lower[at + word.size()])) return true;
  }
  return false;
}

std::vector<std::string> get_column_names(const Table& table) {
  return table.get_columns() | std::views::transform(&Column::name) | std::ranges::to<std::vector>();
}

/// Such as `2 Time (s), 3 Volts`.
std::string list_columns(const Columns& columns) {
  constexpr std::size_t max_listed_count = 20;
  std::string list;
  for (const Column* column : columns | std::views::take(max_listed_count)) {
    list += std::format("{}{}{}{:.40}", list.empty() ? "" : ", ", column->index + 1, column->name.empty() ? "" : " ",
                        column->name);
  }
  return columns.size() > max_listed_count ? std::format("{} and {} more", list, columns.size() - max_listed_count)
                                           : list;
}

[[noreturn]] void reject_ambiguous(const Columns& first, const Columns& second) {
  throw_parse_error("its coordinate columns are ambiguous: the first point is {}, or {}", describe_selection(first),
                    describe_selection(second));
}

[[noreturn]] void reject_missing_axis(const Table& table) {
  throw_parse_error(
      "fewer than three columns remain for x, y and z without ids, times and colors; select three with --columns "
      "X,Y,Z from {}",
      list_columns(table.get_numeric_columns()));
}

bool is_metadata(const Column& column, const Table& table, TableUse use) {
  if (column.index == 0 && table.has_blank_first_heading()) return has_unique_integers(column);
  const NameRole role = classify_name(column.name);
  if (role == NameRole::id) return has_unique_integers(column);
  return role == NameRole::time_stamp || (role == NameRole::sequence && use == TableUse::point_cloud);
}

/// The numeric columns that are not named as ids, times or colors.
Columns list_coordinate_candidates(const Table& table, TableUse use) {
  Columns candidates = table.get_numeric_columns();
  std::erase_if(candidates, [&](const Column* column) { return is_metadata(*column, table, use); });
  // Repeated ids, as in `row,column,value`, are coordinates only if nothing else is.
  const auto is_repeated_id = [](const Column* column) {
    return !column->has_fraction && classify_name(column->name) == NameRole::id;
  };
  if (candidates.size() >= 3 + static_cast<std::size_t>(std::ranges::count_if(candidates, is_repeated_id)))
    std::erase_if(candidates, is_repeated_id);
  // A table of nothing but colors is plotted in color space.
  if (const auto colors = candidates.size() > 3 ? find_named_colors(get_column_names(table)) : std::nullopt)
    std::erase_if(candidates, [&](const Column* column) { return std::ranges::contains(*colors, column->index); });
  return candidates;
}

Columns to_columns(const Table& table, const NamedAxes& axes) {
  const std::vector<Column>& all = table.get_columns();
  return {&all[axes.x], &all[axes.y], axes.z ? &all[*axes.z] : nullptr};
}

/// Fills the null entries of `axes` from `candidates`, preferring those after the first named axis.
Columns complete_axes(const Table& table, Columns axes, Columns candidates) {
  const std::size_t missing_count = std::ranges::count(axes, nullptr);
  if (missing_count == 0) return axes;
  std::erase_if(candidates, [&](const Column* column) { return std::ranges::contains(axes, column); });
  if (candidates.size() < missing_count) reject_missing_axis(table);
  const Column* const first_named = *std::ranges::find_if(axes, [](const Column* axis) { return axis != nullptr; });
  const auto following = std::ranges::upper_bound(candidates, first_named->index, {}, &Column::index);
  const auto fill_axes = [&](Columns::const_iterator next) {
    Columns filled = axes;
    for (const Column*& axis : filled) axis = axis ? axis : *next++;
    return filled;
  };
  if (std::cmp_greater_equal(candidates.end() - following, missing_count) && (axes[0] || axes[1]))
    return fill_axes(following);
  if (candidates.size() > missing_count && axes[0] && axes[1])
    reject_ambiguous(fill_axes(candidates.begin()), fill_axes(candidates.begin() + 1));
  return fill_axes(candidates.begin());
}

/// Returns no columns if no name identifies an axis.
Columns select_named_coordinates(const Table& table, const Columns& candidates) {
  const std::vector<NamedAxes> matches = find_named_axes(get_column_names(table));
  // Normals or velocities are the coordinates only if nothing precedes them that could be.
  if (!matches.empty() && !(matches[0].is_derived && candidates.size() >= 3 && candidates[2]->index < matches[0].x)) {
    const Columns axes = complete_axes(table, to_columns(table, matches[0]), candidates);
    if (matches.size() > 1) reject_ambiguous(axes, complete_axes(table, to_columns(table, matches[1]), candidates));
    return axes;
  }
  Columns axes(3);
  for (const Column& column : table.get_columns() | std::views::reverse) {
    const NameRole role = classify_name(column.name);
    if (role >= NameRole::x && role <= NameRole::z && column.type != Column::Type::text)
      axes[static_cast<int>(role) - static_cast<int>(NameRole::x)] = &column;
  }
  // A lone y, as in `x1,x2,y`, is a dependent variable.
  return axes[0] || axes[2] ? complete_axes(table, axes, candidates) : Columns{};
}

/// Surveyors write a point number, three coordinates and a code.
bool has_survey_layout(const Table& table, const Columns& candidates) {
  const std::vector<Column>& all = table.get_columns();
  return candidates.size() == 4 && candidates[3]->index == 3 && all.size() > 4 && all[4].type == Column::Type::text &&
         has_unique_integers(all[0]) && (is_counter(all[0]) || (all[1].has_fraction && all[2].has_fraction));
}

const Column* resolve_column(const Table& table, const std::string& selector) {
  if (selector.empty()) throw_load_error(ErrorKind::invalid_options, "a column has no name");
  const std::string lower = lower_case(selector);
  const std::array<std::function<bool(const Column&)>, 4> predicates{
      [&](const Column& column) { return column.name == selector; },
      [&](const Column& column) { return std::to_string(column.index + 1) == selector; },
      [&](const Column& column) { return is_word(column.name, lower); },
      [&](const Column& column) { return !to_number(selector) && mentions(column.name, lower); }};
  for (const auto& predicate : predicates) {
    Columns matches;
    for (const Column& column : table.get_columns()) {
      if (column.type != Column::Type::text && predicate(column)) matches.push_back(&column);
    }
    if (matches.size() == 1) return matches[0];
    if (matches.size() > 1)
      throw_load_error(ErrorKind::invalid_options, "{} matches several columns: {}", quote(selector),
                       list_columns(matches));
  }
  throw_load_error(ErrorKind::invalid_options, "no column of numbers is {}; there are {}", quote(selector),
                   list_columns(table.get_numeric_columns()));
}

}  // namespace

Columns select_coordinates(const Table& table, TableUse use) {
  const Columns candidates = list_coordinate_candidates(table, use);
  if (Columns named = select_named_coordinates(table, candidates); !named.empty()) return named;
  if (table.has_code_syntax())
    throw_parse_error("it is not a table: its numbers are inside brackets; to read it as one, pass --columns X,Y,Z");
  if (candidates.size() < 3) reject_missing_axis(table);

  const auto get_triple = [&](std::size_t index) { return Columns(&candidates[index], &candidates[index] + 3); };
  if (has_survey_layout(table, candidates)) return get_triple(1);
  if (use == TableUse::plot && table.has_names()) {
    const Column& first = *candidates[0];
    return get_triple(candidates.size() > 3 && (is_counter(first) || is_epoch_time(first, *candidates[1])) ? 1 : 0);
  }
  const CoordinateInference inference = infer_coordinates(candidates);
  Columns coordinates = get_triple(inference.index);
  // A column of invalid numbers, such as `1,234.5`, gives no evidence. Reading it reports the actual error.
  if (inference.alternative && !std::ranges::contains(coordinates, std::size_t{0}, &Column::number_count))
    reject_ambiguous(coordinates, get_triple(*inference.alternative));
  return coordinates;
}

Columns select_colors(const Table& table, const Columns& coordinates) {
  const std::vector<Column>& all = table.get_columns();
  if (const auto named = find_named_colors(get_column_names(table))) {
    const Columns colors{&all[(*named)[0]], &all[(*named)[1]], &all[(*named)[2]]};
    return std::ranges::all_of(colors, &Column::is_numeric) ? colors : Columns{};
  }
  const std::size_t last_index = std::ranges::max(coordinates, {}, &Column::index)->index;
  Columns attributes = table.get_numeric_columns();
  std::erase_if(attributes, [&](const Column* column) { return column->index <= last_index || !column->name.empty(); });
  return infer_colors(attributes);
}

Columns resolve_columns(const Table& table, std::span<const std::string> selectors) {
  Columns columns;
  for (const std::string& selector : selectors) columns.push_back(resolve_column(table, selector));
  return columns;
}

std::string describe_selection(const Columns& columns) {
  std::string values, numbers, names;
  for (const Column* column : columns) {
    const bool is_first = numbers.empty();
    values += std::format("{}{:.15g}", is_first ? "" : ", ", column->sample.empty() ? NAN : column->sample[0]);
    numbers += std::format("{}{}", is_first ? "" : ",", column->index + 1);
    if (!column->name.empty()) names += std::format("{}{:.40}", names.empty() ? " (" : ", ", column->name);
  }
  return std::format("({}) with --columns {}{}{}", values, numbers, names, names.empty() ? "" : ")");
}

}  // namespace diorama::formats
