// One mesh, drawn many times.

#include <diorama/diorama.hpp>

int main() {
  using namespace diorama;
  constexpr int count = 600;
  std::vector<Instance> seeds;
  for (int i = 0; i < count; ++i) {
    const float share = (static_cast<float>(i) + 0.5F) / count;
    const Quat turn =
        glm::angleAxis(2.39996F * static_cast<float>(i), axis::y) * glm::angleAxis(std::acos(1 - 2 * share), axis::x);
    const NodeData place{.position = turn * axis::y, .rotation = turn};
    seeds.push_back({place.parent_from_node(), from_linear({1 - share, 0.3F, share, 1})});
  }

  Scene scene;
  Node ball = scene.add(
      {.mesh = shapes::cone({.radius = 0.07F, .height = 0.3F, .sides = 8}), .color = 0xffffff, .instances = seeds});
  return run(scene, Camera::framing(scene), [&](Tick tick) { ball.rotate(axis::y, tick.delta / 2); }) ? 0 : 1;
}
