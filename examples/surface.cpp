// A gyroid from a function, made anew for every frame.

#include <diorama/diorama.hpp>
#include <diorama/geometry/surfaces.hpp>

int main() {
  using namespace diorama;
  Scene scene;
  Node sponge = scene.add();
  const auto swell = [&](Tick tick) {
    const auto gyroid = [level = std::sin(tick.time)](double x, double y, double z) {
      return std::sin(x) * std::cos(y) + std::sin(y) * std::cos(z) + std::sin(z) * std::cos(x) - level;
    };
    sponge.set_mesh(to_mesh(surfaces::implicit(gyroid, {.x = {-4, 4}, .y = {-4, 4}, .z = {-4, 4}, .steps = 40})));
  };
  return run(scene, {.eye = {10, 8, 19}}, swell) ? 0 : 1;
}
