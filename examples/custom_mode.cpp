// A mode of your own: from the renderer's samples to a frame. This one shows depth as digits.

#include <diorama/core.hpp>
#include <iostream>

int main() {
  using namespace diorama;
  Scene scene;
  scene.add({.mesh = shapes::torus()});

  Renderer renderer;
  const Camera camera{.eye = {0, 3, 4}, .lens = Orthographic{2.4F}, .near = 3.5F, .far = 6.5F};
  const auto picture = renderer.render(scene, camera, {.size = {70, 22}, .mode = Mode::fixed, .antialias = false});
  if (!picture) return 1;

  const Samples& samples = (*picture)->samples();
  Frame frame(samples.size());
  for (int y = 0; y < frame.size().height; ++y) {
    for (int x = 0; x < frame.size().width; ++x) {
      const Sample sample = samples.at({x, y});
      if (sample.color.a != 0) frame.set({x, y}, {U'0' + static_cast<char32_t>(sample.nearness * 10)});
    }
  }
  std::cout << frame.to_string() << '\n';
}
