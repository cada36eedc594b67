#include "aids.hpp"

#include "../plot/ticks.hpp"

namespace diorama::app {
namespace {

NodeData unlit_node(Primitive primitive, Array<Vec3> positions, Color color) {
  return {.mesh = Mesh::create({.primitive = primitive, .positions = std::move(positions)}).value_or(Mesh{}),
          .look = {.color = color, .lit = false, .point_size = 2}};
}

}  // namespace

double step_across(double length, int most) { return std::isnormal(length) ? round_step(length / most) : 1; }

double rounded_to(double value, double step) {
  const double steps = std::round(value / step);
  return step < 1 ? steps / std::round(1 / step) : steps * step;
}

Plane plane_of(const Section& section, const glm::dvec3& origin) {
  const float sense = section.keeps_above ? -1 : 1;
  return {Mat3{sense}[section.axis], sense * static_cast<float>(section.value - origin[section.axis])};
}

NodeData cap_node(const Mesh& caps, const Plane& plane) {
  // Just clear of any face that lies in the plane.
  const float lift = caps.empty() ? 0 : glm::length(caps.bounds().size()) * 2e-4F;
  return {.mesh = caps,
          .look = {.color = Color{0xb83c2c}, .emissive = 0x9c3024},
          .position = plane.normal * lift,
          .sectioned = false};
}

std::vector<NodeData> flaw_nodes(const Flaws& flaws) {
  std::vector<NodeData> nodes;
  // The points show an edge that is shorter than a sample.
  for (const Primitive primitive : {Primitive::lines, Primitive::points}) {
    nodes.push_back(unlit_node(primitive, flaws.open, open_edge_color));
    nodes.push_back(unlit_node(primitive, flaws.non_manifold, non_manifold_color));
  }
  return nodes;
}

double grid_spacing(const Box& bounds) { return step_across(glm::length(glm::dvec3(bounds.size())), 9); }

NodeData grid_node(const Box& bounds, Vec3 up, const glm::dvec3& origin) {
  if (bounds.empty()) return {};
  const double spacing = grid_spacing(bounds);
  const glm::dvec3 first = glm::floor((glm::dvec3(bounds.min) + origin) / spacing) - 1.0;
  const glm::dvec3 last = glm::ceil((glm::dvec3(bounds.max) + origin) / spacing) + 1.0;
  const auto on_ground = [&](const glm::dvec3& place) {
    return glm::mix(Vec3(place * spacing - origin), bounds.min, up);
  };
  Array<Vec3> ends;
  for (int across = 0; across < 3; ++across) {
    for (int line = 0; up[across] == 0 && line <= last[across] - first[across]; ++line) {
      for (glm::dvec3 end : {first, last}) {
        end[across] = first[across] + line;
        ends.push_back(on_ground(end));
      }
    }
  }
  NodeData grid = unlit_node(Primitive::lines, std::move(ends), 0x60666e);
  grid.sectioned = false;
  return grid;
}

}  // namespace diorama::app
