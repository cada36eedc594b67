#include "sketch.hpp"

#include <diorama/motion/orbit.hpp>
#include <map>

namespace diorama::app {

std::optional<Vec2> place_in_cells(Vec3 point, const Camera& camera, const RenderOptions& options) {
  const Vec3 seen = transform_point(camera.view_from_world(), point);
  if (!(seen.z < 0)) return std::nullopt;
  const bool parallel = std::holds_alternative<Orthographic>(camera.lens);
  const float height = view_height(camera) * (parallel ? 1 : -seen.z / glm::distance(camera.eye, camera.target));
  const Vec2 place = (Vec2(seen.x / viewport_aspect(options), -seen.y) / height + 0.5F) *
                     Vec2(options.size.width, options.size.height);
  return glm::length(place) < 1e6F ? std::optional(place) : std::nullopt;
}

void sketch_line(Frame& frame, Vec2 from, Vec2 to, Color color, bool unicode) {
  const Vec2 dots_per_cell{2, 4};
  const Vec2 span = glm::abs(to - from) * dots_per_cell;
  const int steps = static_cast<int>(std::max(span.x, span.y)) + 1;
  std::map<std::pair<int, int>, unsigned> masks;
  for (int step = 0; step <= steps; ++step) {
    const glm::ivec2 dot = glm::floor(glm::mix(from, to, static_cast<float>(step) / steps) * dots_per_cell);
    if (dot.x < 0 || dot.y < 0 || !contains(frame.size(), {dot.x / 2, dot.y / 4})) continue;
    masks[{dot.x / 2, dot.y / 4}] |= 1U << (dot.y % 4 * 2 + dot.x % 2);
  }
  for (const auto& [place, mask] : masks) {
    const Point cell{place.first, place.second};
    frame.set(cell, {unicode ? glyph_for(Mode::braille, mask) : U'.', color, frame.at(cell).background});
  }
}

void draw_axes(Frame& frame, const Camera& camera, const RenderOptions& options, bool unicode) {
  constexpr std::array<Color, 3> colors{0xf0524c, 0x48b848, 0x4c8cff};
  const Vec2 reach = Vec2(options.cell_aspect.value_or(2), -1) * 2.4F;
  const Vec2 middle{static_cast<float>(frame.size().width) - reach.x - 1.2F, 2.6F};
  const Mat3 view_from_world{camera.view_from_world()};
  std::array far_to_near{0, 1, 2};
  std::ranges::sort(far_to_near, {}, [&](int axis) { return view_from_world[axis].z; });
  const auto tip = [&](int axis) { return middle + Vec2(view_from_world[axis]) * reach; };
  for (const int axis : far_to_near) sketch_line(frame, middle, tip(axis), colors.at(axis), unicode);
  for (const int axis : far_to_near) {
    frame.set({static_cast<int>(tip(axis).x), static_cast<int>(tip(axis).y)}, {U"xyz"[axis], colors.at(axis)});
  }
}

}  // namespace diorama::app
