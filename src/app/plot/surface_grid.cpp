#include "surface_grid.hpp"

#include <diorama/base/gradient.hpp>

#include "ticks.hpp"

namespace diorama::app {
namespace {

/// Where `level_of` a vertex, which runs straight across each triangle, is a whole number.
template <class LevelOf>
void add_contours(MeshData& lines, const MeshData& surface, const LevelOf& level_of) {
  for (std::size_t i = 0; i < surface.indices.size(); i += 3) {
    const std::uint32_t* const corners = &surface.indices[i];
    const std::array levels{level_of(corners[0]), level_of(corners[1]), level_of(corners[2])};
    const auto [low, high] = std::ranges::minmax(levels);
    for (auto whole = static_cast<int>(low) + 1; whole <= static_cast<int>(high); ++whole) {
      const auto level = static_cast<float>(whole);
      for (int from = 2, to = 0; to < 3; from = to++) {
        if ((levels[from] < level) == (levels[to] < level)) continue;
        const float share = (level - levels[from]) / (levels[to] - levels[from]);
        lines.positions.push_back(glm::mix(surface.positions[corners[from]], surface.positions[corners[to]], share));
        lines.colors.push_back(mix(surface.colors[corners[from]], surface.colors[corners[to]], share));
      }
    }
  }
}

}  // namespace

MeshData surface_grid(const MeshData& surface, const Axes& axes, Subject::Kind kind) {
  MeshData lines{.primitive = Primitive::lines};
  if (surface.primitive != Primitive::triangles) return lines;
  if (kind == Subject::Kind::parametric) {
    constexpr float parts = 16;
    for (int axis = 0; axis < 2; ++axis)
      add_contours(lines, surface, [&](std::uint32_t i) { return surface.uvs[i][axis] * parts; });
    return lines;
  }
  for (int axis = 0; axis < (kind == Subject::Kind::implicit ? 3 : 2); ++axis) {
    // At each tick, and half way between.
    const Interval range = axes.ranges[axis];
    const double step = tick_step(range) / 2;
    const float first = axes.place_of(axis, (std::floor(range.low / step) - 1) * step);
    const auto per_step = static_cast<float>(1 / (step * axes.placement().scale[axis]));
    add_contours(lines, surface, [&](std::uint32_t i) { return (surface.positions[i][axis] - first) * per_step; });
  }
  return lines;
}

}  // namespace diorama::app
