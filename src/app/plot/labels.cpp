#include "labels.hpp"

#include "../sketch.hpp"
#include "ticks.hpp"

namespace diorama::app {
namespace {

struct Label {
  Text text;
  Point start;

  int end() const { return start.x + text.size().width; }
};

/// Places are in columns from the top left, both across and down, so that angles are true.
class Labeller {
 public:
  Labeller(int columns, const Axes& axes, const Camera& camera, const RenderOptions& options)
      : room_{columns, options.size.height},
        axes_(axes),
        camera_(camera),
        options_(options),
        row_height_(options.cell_aspect.value_or(2)),
        gap_(1 + static_cast<float>(options.size.height) * row_height_ / 80) {}

  void add_axis(int axis, const std::string& name) {
    const Stance stance = Stance::of(axes_, camera_);
    Vec3 edge = stance.back_sides * axes_.half_size;
    edge[stance.labelled_across[axis]] *= -1;
    const auto place_of = [&](double value) {
      Vec3 point = edge;
      point[axis] = axes_.place_of(axis, value);
      return project(point);
    };
    const Interval range = axes_.ranges[axis];
    const Vec2 from = place_of(range.low), to = place_of(range.high), along = glm::normalize(to - from);
    if (!(glm::distance(from, to) > 4)) return;
    Vec2 outwards{along.y, -along.x};
    if (glm::dot(outwards, from - project(Vec3{0})) < 0) outwards = -outwards;

    // Thins the ticks until they are clear of each other. One at a corner gives way to the next axis.
    const std::size_t first = labels_.size();
    std::vector<Label> ticks;
    for (double step = tick_step(range); step <= range.size(); step = round_step(step * 1.1)) {
      std::vector<Label> fewer;
      bool crowded = false;
      for (const double value : ticks_in(range, step)) {
        const auto label = beside(place_of(value), outwards, tick_label(value, step));
        if (!label) continue;
        crowded |= !is_clear(*label, fewer);
        fewer.push_back(*label);
      }
      if (fewer.size() < 2 && !ticks.empty()) break;
      ticks = std::move(fewer);
      if (!crowded) break;
    }
    for (const Label& tick : ticks) {
      if (is_clear(tick, labels_)) labels_.push_back(tick);
    }
    if (labels_.size() > first) add_name(name, place_of(range.at(0.5)), outwards, first);
  }

  const std::vector<Label>& labels() const { return labels_; }

 private:
  /// NaN for a point that is behind the eye.
  Vec2 project(Vec3 point) const {
    return place_in_cells(point, camera_, options_).value_or(Vec2{NAN}) * Vec2{1, row_height_};
  }

  /// Just clear of a line through `place`, on the side that `outwards` points to. None if that is out of the picture.
  std::optional<Label> beside(Vec2 place, Vec2 outwards, const Text& text) const {
    const Vec2 half{static_cast<float>(text.size().width) / 2, row_height_ / 2};
    const Vec2 corner = place + outwards * (glm::dot(glm::abs(outwards), half) + gap_) - half;
    const Vec2 cell = glm::round(Vec2(corner.x, corner.y / row_height_));
    const Vec2 last(room_.width - text.size().width, room_.height - 1);
    const Vec2 kept = glm::min(glm::max(cell, 0.0F), last);
    if (!(kept.x >= 0 && std::abs(kept.x - cell.x) <= 3 && std::abs(kept.y - cell.y) <= 1)) return std::nullopt;
    return Label{text, {static_cast<int>(kept.x), static_cast<int>(kept.y)}};
  }

  static bool is_clear(const Label& label, std::span<const Label> others) {
    return std::ranges::none_of(others, [&](const Label& other) {
      return other.start.y == label.start.y && other.start.x <= label.end() && label.start.x <= other.end();
    });
  }

  /// Beyond the ticks, which are the labels from `first_tick` on; else wherever there is room near the middle.
  void add_name(const Text& whole, Vec2 middle, Vec2 outwards, std::size_t first_tick) {
    int widest = 0;
    for (const Label& tick : std::span(labels_).subspan(first_tick)) widest = std::max(widest, tick.text.size().width);
    const float depth = glm::dot(glm::abs(outwards), Vec2(widest + 1, row_height_));
    for (const int longest : {24, 12, 6}) {
      const Text name = whole.resized({std::min(whole.size().width, longest), 1});
      for (const float reach : {depth, depth + row_height_, depth / 2, 0.0F}) {
        const auto label = beside(middle + outwards * reach, outwards, name);
        if (label && is_clear(*label, labels_)) return labels_.push_back(*label);
      }
    }
  }

  Size room_;
  const Axes& axes_;
  const Camera& camera_;
  const RenderOptions& options_;
  float row_height_;
  float gap_;  ///< Between an edge and its labels, past the marks of the ticks.
  std::vector<Label> labels_;
};

}  // namespace

void write_labels(Frame& frame, int columns, const Axes& axes, const std::array<std::string, 3>& names,
                  const Camera& camera, const RenderOptions& options) {
  Labeller labeller(columns, axes, camera, options);
  for (const int axis : {2, 0, 1}) labeller.add_axis(axis, names[axis]);
  for (const Label& label : labeller.labels()) write_text(frame, label.start, label.text, options.background);
}

void write_text(Frame& frame, Point start, const Text& text, Color background) {
  // On a background of the user's, the terminal's own colour might not show.
  const bool on_light = glm::dot(Vec3(to_linear(background)), Vec3{0.21F, 0.72F, 0.07F}) > 0.18F;
  const Color ink = background.a == 0 ? Color{} : on_light ? Color{0x202020} : Color{0xe8e8e8};
  for (const Letter& letter : text.row(0)) {
    frame.put(start, letter.glyph, {.foreground = ink, .background = background, .brightness = 1});
    ++start.x;
  }
}

}  // namespace diorama::app
