// One picture as a string, with the defaults of ink-three. It needs no terminal.

#include <diorama/core.hpp>
#include <iostream>

int main() {
  using namespace diorama;
  Scene scene;
  Node group = scene.add();
  group.add({.mesh = shapes::box(Vec3{1.8F})});
  group.add({.mesh = shapes::ellipse({2.6F, 1.6F})});
  group.rotate({1, 2, 0}, 0.6);

  RenderOptions options = RenderOptions::ink_three();
  options.size = {80, 24};
  options.mode = Mode::braille;
  const auto text = render_to_string(scene, {.lens = Perspective{60}}, options);
  std::cout << (text ? *text : text.error().message) << '\n';
  return text ? 0 : 1;
}
