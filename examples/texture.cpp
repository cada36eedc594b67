// An image as a texture, whose clear texels cut holes, round a core of glass.

#include <diorama/diorama.hpp>

int main() {
  using namespace diorama;
  Image chequer{.width = 12, .height = 6};
  for (int i = 0; i < 12 * 6; ++i) chequer.pixels.push_back((i + i / 12) % 2 == 0 ? Color{0xff7043} : Color{});
  const auto texture = Texture::create(chequer);
  if (!texture) return 1;

  Scene scene;
  Node cage = scene.add(
      {.mesh = shapes::sphere(), .look = {.map = {.texture = *texture, .nearest = true}, .alpha = Alpha::mask}});
  scene.add({.mesh = shapes::icosahedron(0.7F), .look = {.opacity = 0.6F}});
  return run(scene, Camera::framing(scene), [&](Tick tick) { cage.rotate(axis::y, tick.delta); }) ? 0 : 1;
}
