#include <diorama/diorama.hpp>

int main() {
  diorama::Scene scene;
  auto knot = scene.add({.mesh = diorama::shapes::torus_knot(), .look = {.color = 0x44dd88, .specular = 0.4F}});
  auto camera = diorama::Camera::framing(scene);
  auto done = diorama::run(scene, camera, [&](diorama::Tick tick) { knot.rotate(diorama::axis::y, tick.delta); });
  return done ? 0 : 1;
}
