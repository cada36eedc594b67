// Lights are parts of nodes, and move with them.

#include <diorama/diorama.hpp>

int main() {
  using namespace diorama;
  Scene scene;
  scene.add({.mesh = shapes::sphere(), .look = {.color = 0xffffff, .specular = 0.6F}});
  scene.add({.light = HemisphereLight{.sky = 0x8090ff, .intensity = 0.1F}});

  Node carousel = scene.add();
  const std::array<Color, 3> colors{0xff5040, 0x40ff70, 0x5080ff};
  for (int i = 0; i < 3; ++i) {
    carousel.add({.mesh = shapes::sphere({.radius = 0.1F}),
                  .look = {.color = colors[i], .lit = false},
                  .position = glm::angleAxis(2 * pi * static_cast<float>(i) / 3, axis::y) * Vec3{0, 0.5F, 2},
                  .light = PointLight{.color = colors[i]}});
  }
  return run(scene, Camera::framing(scene), [&](Tick tick) { carousel.rotate(axis::y, tick.delta); }) ? 0 : 1;
}
