#include "formats/table/column_values.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>
#include <set>

namespace diorama::formats {
namespace {

/// With fewer rows, distinct or sorted values are likely to be a coincidence.
constexpr std::size_t min_significant_rows = 8;

auto get_finite_values(const Column& column) {
  return column.sample | std::views::filter([](double value) { return std::isfinite(value); });
}

bool is_within(const Column& column, double min, double max) {
  return column.number_count > 0 && !column.sample.empty() &&
         std::ranges::all_of(get_finite_values(column), [=](double value) { return value >= min && value <= max; });
}

std::size_t count_distinct_values(const Column& column) {
  return (get_finite_values(column) | std::ranges::to<std::set>()).size();
}

bool is_constant(const Column& column) { return count_distinct_values(column) == 1; }

/// The fraction of the differences between consecutive rows that satisfy `predicate`.
template <class Predicate>
double compute_step_fraction(const Column& column, const Predicate& predicate) {
  const std::vector<double>& values = column.sample;
  double count = 0;
  for (std::size_t i = 1; i < values.size(); ++i) count += predicate(values[i] - values[i - 1]);
  return values.size() < 2 ? 0 : count / static_cast<double>(values.size() - 1);
}

bool has_uniform_step(const Column& column) {
  if (column.sample.size() < 4) return false;
  const double first_step = column.sample[1] - column.sample[0];
  return compute_step_fraction(column, [=](double step) { return std::abs(step - first_step) < first_step / 100; }) >=
         0.75;
}

bool is_increasing(const Column& column) {
  if (column.sample.size() < min_significant_rows && !has_uniform_step(column)) return false;
  return compute_step_fraction(column, [](double step) { return step < 0; }) == 0 &&
         compute_step_fraction(column, [](double step) { return step > 0; }) >= 0.75;
}

/// Whether `column` is real-valued, by its values or by being formatted differently from the integers of `reference`.
bool is_real(const Column& column, const Column& reference) {
  return column.has_fraction ||
         (column.integer_literal_count == 0 && reference.integer_literal_count == reference.number_count);
}

/// Whether the first three `columns` hold measurements, unlike the repeated values of a grid axis or of `reference`.
bool is_continuous_triple(ColumnSpan columns, const Column& reference) {
  return columns.size() >= 3 && reference.sample.size() >= 3 &&
         std::ranges::all_of(columns.first(3), [&](const Column* column) {
           const bool is_formatted_as_real = column->integer_literal_count == 0 && reference.integer_literal_count > 0;
           return is_formatted_as_real ||
                  (column->has_fraction && 4 * count_distinct_values(*column) >= 3 * column->sample.size());
         });
}

/// Whether the first three `columns` have the magnitudes of an easting, a northing and an elevation.
bool is_projected_triple(ColumnSpan columns) {
  return is_within(*columns[0], 5e4, 1e8) && is_within(*columns[1], 5e4, 1e8) && is_within(*columns[2], -4e4, 4e4);
}

bool is_normal_triple(ColumnSpan columns) {
  if (columns.size() < 3 || columns[2]->sample.empty()) return false;
  std::size_t unit_count = 0;
  for (std::size_t row = 0; row < columns[2]->sample.size(); ++row) {
    const double length = std::hypot(columns[0]->sample[row], columns[1]->sample[row], columns[2]->sample[row]);
    if (std::abs(length - 1) > 0.02 && length > 0) return false;
    unit_count += length > 0;
  }
  // A normal that could not be estimated is zero.
  return 2 * unit_count > columns[2]->sample.size();
}

/// Whether the first three `columns` are fractions, or integers up to `max_level`.
bool is_color_triple(ColumnSpan columns, double max_level) {
  if (columns.size() < 3 || is_normal_triple(columns)) return false;
  const auto is_fraction = [](const Column* column) { return is_within(*column, 0, 1); };
  const auto is_level = [=](const Column* column) { return !column->has_fraction && is_within(*column, 0, max_level); };
  if (std::ranges::all_of(columns.first(3), is_fraction)) return true;
  const bool has_return_numbers =
      is_within(*columns[1], 1, 7) && (is_within(*columns[0], 1, 7) || is_within(*columns[2], 1, 7));
  return std::ranges::all_of(columns.first(3), is_level) && !has_return_numbers;
}

enum class LeadingColumn { coordinate, metadata, ambiguous };

/// Classifies the first of four or more `columns`, which holds unique integers. Returns nothing without evidence.
std::optional<LeadingColumn> classify_unique_integers(ColumnSpan columns) {
  const Column &first = *columns[0], &second = *columns[1], &third = *columns[2], &fourth = *columns[3];
  const bool has_real_pair = is_real(second, first) && is_real(third, first);
  const bool has_many_rows = first.sample.size() >= min_significant_rows;
  if (!is_counter(first)) {
    if (!has_real_pair || (!has_many_rows && first.integer_literal_count == 0)) return std::nullopt;
    if (is_projected_triple(columns.subspan(1))) return LeadingColumn::metadata;
    // Multiples of 10 may be chainages or milliseconds.
    const bool is_id = has_many_rows && !has_uniform_step(first) && (is_real(fourth, first) || is_constant(fourth));
    return is_id ? LeadingColumn::metadata : LeadingColumn::ambiguous;
  }
  if (is_projected_triple(columns.subspan(1)) || (has_real_pair && is_real(fourth, first)))
    return LeadingColumn::metadata;
  if (is_constant(second) && !is_continuous_triple(columns.subspan(2), first)) {
    // One row of a grid: x counts, y is constant, z is measured, and an integer intensity follows.
    const bool is_profile = is_real(third, first) && !is_real(fourth, first) && !is_constant(fourth);
    return is_profile ? LeadingColumn::coordinate : LeadingColumn::ambiguous;
  }
  if (is_real(fourth, first) || is_constant(fourth)) return LeadingColumn::metadata;
  const bool numbers_integer_points = !second.has_fraction && !third.has_fraction && first.sample[0] == 1 &&
                                      (columns.size() == 4 || is_color_triple(columns.subspan(4), 255));
  return numbers_integer_points ? LeadingColumn::metadata : LeadingColumn::ambiguous;
}

LeadingColumn classify_leading_column(ColumnSpan columns) {
  const Column &first = *columns[0], &third = *columns[2], &fourth = *columns[3];
  if (is_epoch_time(first, *columns[1])) return LeadingColumn::metadata;
  if (is_projected_triple(columns) && !is_counter(first)) return LeadingColumn::coordinate;
  const bool has_id_values = has_unique_integers(first);
  const bool ends_in_colors = (columns.size() == 6 || columns.size() == 9) &&
                              is_color_triple(columns.subspan(3), 255) && !(has_id_values && fourth.has_fraction);
  if (ends_in_colors || is_normal_triple(columns.subspan(3))) return LeadingColumn::coordinate;
  if (const auto kind = has_id_values ? classify_unique_integers(columns) : std::nullopt) return *kind;
  if (!is_increasing(first)) return LeadingColumn::coordinate;

  // Either times, or points that are sorted by x.
  constexpr double seconds_per_week = 604'800;
  if (is_projected_triple(columns.subspan(1)) && is_within(first, 0, seconds_per_week) && fourth.has_fraction)
    return LeadingColumn::metadata;
  const bool has_intensity = third.has_fraction && !fourth.has_fraction && !is_constant(fourth);
  return has_intensity ? LeadingColumn::coordinate : LeadingColumn::ambiguous;
}

/// The index of three measurements after a frame number, a type or a date, which could also be grid indices.
std::optional<std::size_t> find_triple_after_integers(ColumnSpan columns) {
  const Column& first = *columns[0];
  const std::size_t integer_count =
      std::ranges::find_if(columns, [&](const Column* column) { return is_real(*column, first); }) - columns.begin();
  if (integer_count == 0) return std::nullopt;
  if (integer_count >= 3) {
    const bool is_date = is_within(first, 1970, 2100) && is_within(*columns[1], 1, 12) && is_within(*columns[2], 1, 31);
    return is_date && columns.size() >= 6 ? std::optional(std::min(integer_count, columns.size() - 3)) : std::nullopt;
  }
  const bool has_attributes =
      is_normal_triple(columns.subspan(3)) || (columns.size() == 6 && is_color_triple(columns.subspan(3), 255));
  // `0.0` is an integer by coincidence in a few rows, or in a slice at one x.
  const bool is_coincidence =
      first.integer_literal_count == 0 && (first.sample.size() < min_significant_rows || is_constant(first));
  if (has_attributes || is_coincidence || is_projected_triple(columns)) return std::nullopt;
  return is_continuous_triple(columns.subspan(integer_count), first) ? std::optional(integer_count) : std::nullopt;
}

}  // namespace

bool has_unique_integers(const Column& column) {
  return !column.has_fraction && is_within(column, 0, INFINITY) &&
         count_distinct_values(column) == column.sample.size();
}

bool is_counter(const Column& column) {
  return column.sample.size() >= 3 && has_unique_integers(column) &&
         compute_step_fraction(column, [](double step) { return step == 1; }) >= 0.5;
}

bool is_epoch_time(const Column& column, const Column& next) {
  if (!is_within(column, 1e8, 1e19) || !std::isfinite(column.sample[0])) return false;
  const double start = column.sample[0];
  return is_within(column, start / 4, start * 4) && is_within(next, -start / 20, start / 20);
}

CoordinateInference infer_coordinates(ColumnSpan columns) {
  for (std::size_t index = 0;; ++index) {
    const ColumnSpan remaining = columns.subspan(index);
    if (remaining.size() == 3) return {index};
    const LeadingColumn kind = classify_leading_column(remaining);
    if (kind == LeadingColumn::metadata) continue;
    if (const auto offset = find_triple_after_integers(remaining)) return {index, index + *offset};
    return {index, kind == LeadingColumn::ambiguous ? std::optional(index + 1) : std::nullopt};
  }
}

Columns infer_colors(ColumnSpan attributes) {
  // Colors follow the coordinates, a normal or an intensity. A last column that is always opaque is alpha.
  const std::size_t normal_size = is_normal_triple(attributes) ? 3 : 0;
  attributes = attributes.subspan(normal_size);
  if (attributes.size() < 3) return {};
  const bool ends_in_alpha = is_within(*attributes.back(), 255, 255) || is_within(*attributes.back(), 1, 1);
  const auto is_low_range = [](const Column* column) { return is_within(*column, 0, 63); };
  const bool ends_in_class = is_low_range(attributes.back()) && !is_constant(*attributes.back()) &&
                             std::ranges::none_of(attributes.first(3), is_low_range);
  const std::size_t preferred_offset = attributes.size() % 3 == 1 && !ends_in_alpha && !ends_in_class ? 1 : 0;
  const std::size_t offset_after_normal = is_normal_triple(attributes.subspan(1)) ? 4 : preferred_offset;
  for (const double max_level : {255, 65535}) {
    for (const std::size_t offset : {preferred_offset, 1 - preferred_offset, offset_after_normal}) {
      if (is_color_triple(attributes.subspan(offset), max_level))
        return attributes.subspan(offset, 3) | std::ranges::to<Columns>();
    }
  }
  return {};
}

bool has_shared_vertices(ColumnSpan columns) {
  if (columns.size() != 9 || columns[8]->sample.size() < 2) return false;
  std::array<std::set<std::array<double, 3>>, 3> vertices;
  for (std::size_t row = 0; row < columns[8]->sample.size(); ++row) {
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const auto get_value = [&](std::size_t axis) { return columns[3 * corner + axis]->sample[row]; };
      if (std::isfinite(get_value(0) + get_value(1) + get_value(2)))
        vertices[corner].insert({get_value(0), get_value(1), get_value(2)});
    }
  }
  // The points of a unit sphere equal their normals, but not their colors too.
  const auto is_shared = [&](std::size_t corner) {
    const auto count = std::ranges::count_if(vertices[corner], [&](const auto& vertex) {
      return vertices[(corner + 1) % 3].contains(vertex) || vertices[(corner + 2) % 3].contains(vertex);
    });
    return count > 0 && 4 * static_cast<std::size_t>(count) >= vertices[corner].size();
  };
  return is_shared(0) && is_shared(1) && is_shared(2);
}

}  // namespace diorama::formats
