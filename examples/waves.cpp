// Vertices that change on every frame.

#include <diorama/diorama.hpp>

int main() {
  using namespace diorama;
  const Mesh sheet = shapes::plane({.size = Vec2{4}, .columns = 120, .rows = 120});
  Array<Vec3> positions = sheet.data().positions;

  Scene scene;
  Node pond = scene.add({.mesh = sheet});
  const auto ripple = [&](Tick tick) {
    for (Vec3& p : positions) p.z = 0.1F * std::sin(7 * std::hypot(p.x, p.y) - 4 * static_cast<float>(tick.time));
    pond.set_vertices(positions);
  };
  return run(scene, {.eye = {3, -5, 4}, .up = axis::z}, ripple) ? 0 : 1;
}
