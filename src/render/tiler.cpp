#include "render/tiler.hpp"

#include <atomic>

#include "base/parallel.hpp"
#include "render/depth_shading.hpp"

namespace diorama {
namespace {

int round_up(int value, int multiple) { return (value + multiple - 1) / multiple * multiple; }

/// Equal tiles over an area. Their sides are whole vectors and whole output samples, so no sample has two owners.
struct Grid {
  Rect area;
  Size side, count;

  /// Several tiles for each worker even out the load, but a cluster is projected again for each tile that it touches.
  Grid(const Rect& whole, int factor, std::size_t workers) : area(whole), side{Tile::max_side, Tile::max_side} {
    const Size step{Samples::row_step * factor, factor};
    const auto divide = [&](Size into) {
      side = {round_up((area.width() + into.width - 1) / into.width, step.width),
              round_up((area.height() + into.height - 1) / into.height, step.height)};
      count = {round_up(area.width(), side.width) / side.width, round_up(area.height(), side.height) / side.height};
    };
    Size into{round_up(area.width(), Tile::max_side) / Tile::max_side,
              round_up(area.height(), Tile::max_side) / Tile::max_side};
    const int wanted = workers > 1 ? 2 * static_cast<int>(workers) : 1;
    for (divide(into); size() < wanted; divide(into)) {
      const bool is_wide = side.width > std::max(32, step.width), is_high = side.height > 32;
      if (!is_wide && !is_high) break;
      ++(is_wide && side.width > side.height ? into.width : into.height);
    }
  }

  int size() const { return count.width * count.height; }

  /// Rows go from the middle outwards, since the middle is usually the busiest and should not be left for last.
  Rect operator[](int i) const {
    const int turn = i / count.width;
    const int row = (count.height - 1) / 2 + (turn % 2 == 1 ? (turn + 1) / 2 : -turn / 2);
    const Point corner{area.left + i % count.width * side.width, area.top + row * side.height};
    return {corner.x, corner.y, std::min(corner.x + side.width, area.right),
            std::min(corner.y + side.height, area.bottom)};
  }
};

}  // namespace

Tile& Tiler::tile(std::size_t worker, const DrawList& list) {
  while (tiles_.size() <= worker) tiles_.push_back(std::make_unique_for_overwrite<Tile>());
  Tile& own = *tiles_[worker];
  if (list.has(Pass::blended) && !own.blended) own.blended = std::make_unique_for_overwrite<Tile::Layers>();
  own.found.resize(list.draw_of_slot.size());
  own.sorted.resize(list.draw_of_slot.size());
  own.planes.starts.resize(list.draw_of_slot.size(), 0);
  return own;
}

std::size_t Tiler::workers_for(const DrawList& list) const {
  // In units of about ten cycles. Starting threads takes a millisecond, which a small still never earns back.
  const std::size_t work =
      list.draw_of_slot.size() * 200 + static_cast<std::size_t>(list.covered.width()) * list.covered.height();
  return work < (first_frame_ ? 400'000U : 20'000U) ? 1 : thread_count();
}

void Tiler::clear_outside(const Rect& area, Size size, Samples& samples) {
  if (samples.size() != size) {
    samples.reset(size);
  } else {
    for (int y = drawn_.top; y < drawn_.bottom; ++y) {
      const bool crosses = y >= area.top && y < area.bottom;
      samples.clear_span(y, drawn_.left, crosses ? area.left : drawn_.right);
      if (crosses) samples.clear_span(y, area.right, drawn_.right);
    }
  }
  drawn_ = area;
}

void Tiler::draw(const DrawList& list, Samples& samples, std::size_t workers) {
  const int factor = list.view.supersampling;
  const auto to_output = [&](const Rect& rect) {
    return Rect{rect.left / factor, rect.top / factor, round_up(rect.right, factor) / factor,
                round_up(rect.bottom, factor) / factor};
  };
  Rect area = to_output(list.covered);
  area.left -= area.left % Samples::row_step;
  area.right = round_up(area.right, Samples::row_step);
  clear_outside(area, {list.view.size.width / factor, list.view.size.height / factor}, samples);
  first_frame_ = false;
  if (area.empty()) return;

  const Grid grid({area.left * factor, area.top * factor, area.right * factor, area.bottom * factor}, factor, workers);
  for (std::size_t worker = 0; worker < workers; ++worker) tile(worker, list);
  std::atomic<int> next = 0;
  parallel_for(std::min<std::size_t>(workers, grid.size()), [&](std::size_t worker) {
    Tile& own = *tiles_[worker];
    for (int i = next++; i < grid.size(); i = next++) {
      own.rect = grid[i];
      if (rasterize(list, own)) {
        shade(list, own, samples);
        continue;
      }
      const Rect empty = to_output(own.rect);
      for (int y = empty.top; y < empty.bottom; ++y) samples.clear_span(y, empty.left, empty.right);
    }
  });
  if (list.shades_by_depth) shade_by_depth(list.view, list.covered, samples);
  if (list.shows_depth) show_depth(list.view, area, samples);
  if (list.outlines || list.occlusion) relief_.draw(list, area, samples);
}

}  // namespace diorama
