#include "geometry/surfaces/cut.hpp"

#include <utility>

#include "base/parallel.hpp"

namespace diorama {
namespace surfaces {

void drop_unused(Figure& figure) {
  Array<std::uint32_t> places(figure.points.size(), 0);
  for (const std::uint32_t index : figure.indices) places[index] = 1;
  if (!std::ranges::contains(places, 0)) return;

  const auto compact = [&](auto& values) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (places[i] != 0) values[count++] = values[i];
    }
    values.resize(count);
  };
  parallel_for(3, [&](std::size_t i) {
    i == 0 ? compact(figure.points) : i == 1 ? compact(figure.normals) : compact(figure.uvs);
  });
  std::uint32_t count = 0;
  for (std::uint32_t& place : places) count += std::exchange(place, count);
  for (std::uint32_t& index : figure.indices) index = places[index];
}

std::uint32_t add_between(Figure& figure, std::uint32_t from, std::uint32_t to, double share, const glm::dvec3& point) {
  figure.points.push_back(point);
  if (!figure.normals.empty()) figure.normals.push_back(glm::mix(figure.normals[from], figure.normals[to], share));
  if (!figure.uvs.empty()) figure.uvs.push_back(glm::mix(figure.uvs[from], figure.uvs[to], static_cast<float>(share)));
  return static_cast<std::uint32_t>(figure.points.size() - 1);
}

}  // namespace surfaces

void clip(Figure& figure, const Limits& limits) {
  const auto clip_at = [&](int axis, double bound, double outwards) {
    const auto kept = [&](std::uint32_t i) { return (figure.points[i][axis] - bound) * outwards <= 0; };
    const auto reach = [&](std::uint32_t from, std::uint32_t to) {
      const glm::dvec3 start = figure.points[from], way = figure.points[to] - start;
      const double share = (bound - start[axis]) / way[axis];
      glm::dvec3 point = start + way * share;
      point[axis] = bound;
      return share > 0 ? surfaces::add_between(figure, from, to, share, point) : from;
    };
    surfaces::cut(figure, kept, [](std::uint32_t, std::uint32_t) { return true; }, reach);
  };
  for (int axis = 0; axis < 3; ++axis) {
    if (!limits[axis]) continue;
    clip_at(axis, limits[axis]->low, -1);
    clip_at(axis, limits[axis]->high, 1);
  }
  surfaces::drop_unused(figure);
}

}  // namespace diorama
