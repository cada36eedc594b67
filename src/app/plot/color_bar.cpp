#include "color_bar.hpp"

#include "color_map.hpp"
#include "labels.hpp"
#include "ticks.hpp"

namespace diorama::app {
namespace {

constexpr int bar_columns = 2;

int bar_rows(Size size) { return size.height * 3 / 5 | 1; }

/// The labels, with their rows from the top. The middles of the end rows stand for the ends of the range.
std::vector<std::pair<int, Text>> bar_labels(Interval range, int rows) {
  const double per_row = range.size() / (rows - 1), step = std::max(tick_step(range), round_step(1.5 * per_row));
  std::vector<std::pair<int, Text>> labels;
  for (const double value : ticks_in(range, step))
    labels.emplace_back(std::lround((range.high - value) / per_row), tick_label(value, step));
  return labels;
}

}  // namespace

int color_bar_width(const Subject::Coloring& coloring, const RenderOptions& options) {
  if (options.colors == ColorDepth::none || options.size.height < 10) return 0;
  int widest = std::min(Text(coloring.name).size().width, 12) - bar_columns - 1;
  for (const auto& [row, text] : bar_labels(coloring.range, bar_rows(options.size)))
    widest = std::max(widest, text.size().width);
  const int width = bar_columns + 1 + widest;
  return width <= options.size.width / 5 ? width : 0;
}

void write_color_bar(Frame& frame, int left, const Subject::Coloring& coloring, const RenderOptions& options,
                     bool unicode) {
  const int rows = bar_rows(options.size), top = (options.size.height - rows) / 2;
  for (int row = 0; row < rows; ++row) {
    const auto color = [&](float down) {
      return mapped_color(1 - (static_cast<float>(row) + down) / static_cast<float>(rows - 1));
    };
    const Cell cell = unicode ? Cell{U'▀', color(-0.25F), color(0.25F), 1} : Cell{U' ', {}, color(0), 1};
    for (int column = 0; column < bar_columns; ++column) frame.set({left + column, top + row}, cell);
  }
  for (const auto& [row, text] : bar_labels(coloring.range, rows))
    write_text(frame, {left + bar_columns + 1, top + row}, text, options.background);
  write_text(frame, {left, top - 1}, Text(coloring.name).resized({color_bar_width(coloring, options), 1}).trimmed(),
             options.background);
}

}  // namespace diorama::app
