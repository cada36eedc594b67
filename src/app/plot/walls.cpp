#include "walls.hpp"

#include <utility>

#include "ticks.hpp"

namespace diorama::app {
namespace {

// Greys that show on both black and white.
constexpr Color outline_grey{0x80868e}, grid_grey{0x666a72};

MeshData wall_lines(const Axes& axes, const Stance& stance, bool grid, bool tick_marks) {
  MeshData lines{.primitive = Primitive::lines};
  const auto add = [&](Vec3 from, Vec3 to, Color color) {
    lines.positions.insert(lines.positions.end(), {from, to});
    lines.colors.insert(lines.colors.end(), 2, color);
  };
  const auto mirrored = [](Vec3 point, int axis) {
    point[axis % 3] *= -1;
    return point;
  };
  const Vec3 far_corner = stance.back_sides * axes.half_size;
  for (int axis = 0; axis < 3; ++axis) {
    for (const Vec3 start : {far_corner, mirrored(far_corner, axis + 1), mirrored(far_corner, axis + 2)})
      add(start, mirrored(start, axis), outline_grey);

    const int across = stance.labelled_across[axis];
    for (const double tick : ticks_in(axes.ranges[axis], tick_step(axes.ranges[axis]))) {
      Vec3 start = far_corner;
      start[axis] = axes.place_of(axis, tick);
      const Vec3 end = mirrored(start, across);
      if (tick_marks) add(end, end - Mat3{0.05F}[across] * stance.back_sides, outline_grey);
      if (!grid || std::abs(start[axis]) > 0.999F * axes.half_size[axis]) continue;
      for (const int other : {1, 2}) add(start, mirrored(start, axis + other), grid_grey);
    }
  }
  return lines;
}

}  // namespace

Walls::Walls(Scene& scene, bool grid) : grid_(grid), lines_(scene.add()) {}

void Walls::update(const Axes& axes, const Camera& camera, Mode mode) {
  const State state{axes, Stance::of(axes, camera), mode};
  if (std::exchange(state_, state) == state) return;
  const bool is_text = mode == Mode::shade || mode == Mode::fixed;
  NodeData node{.mesh = Mesh(wall_lines(axes, state.stance, grid_ && !is_text, !is_text)), .look = {.lit = false}};
  if (is_text) node.lettering = {{Wireframe{.gradient = {{outline_grey}}, .back = Back::hide}}};
  dotted_lines_.edit([&](NodeData& data) { data = node; });
  node.visible = !info(mode).blocks;
  lines_.edit([&](NodeData& data) { data = node; });
}

void Walls::draw_behind(Frame& frame, const Camera& camera, RenderOptions options) {
  if (!info(options.mode).blocks) return;
  options.mode = Mode::braille;
  options.antialias = false;
  // What could fail here has failed already, for the plot itself.
  const auto picture = renderer_.render(dotted_, camera, options);
  for (int y = 0; picture && y < options.size.height; ++y) {
    for (int x = 0; x < options.size.width; ++x) {
      const Cell dots = (*picture)->frame().at({x, y}), over = frame.at({x, y});
      if (dots.glyph != U' ' && over.glyph == U' ' && over.background == options.background) frame.set({x, y}, dots);
    }
  }
}

}  // namespace diorama::app
