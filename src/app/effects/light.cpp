// A light that changes on every frame. The sun only marks its direction, and the shape hides it as it passes behind.

#include "effects.hpp"

namespace diorama::app {

void effects::light(Show& show) {
  const float unit = show.unit;
  Shaded look{.gradient = show.gradient};
  if (show.settings.symbols) look.symbols = *show.settings.symbols;
  const Node shape =
      show.add({.mesh = show.settings.torus.value_or(false) ? shapes::torus({18 * unit, 7 * unit, 36, 18})
                                                            : shapes::sphere({16 * unit, 32, 16}),
                .lettering = {{look}},
                .rotation = turned(40, axis::x)});

  const Vec3 toward = glm::normalize(Vec3{0, 0.5F, 1});
  const bool unicode = show.settings.unicode;
  std::vector<Character> ray{{.letter = {unicode ? U'☼' : U'O', 0xf0a810}, .position = toward * (34 * unit)}};
  for (const float distance : {30.0F, 27.0F, 24.0F, 21.0F}) {
    ray.push_back({.letter = {unicode ? U'•' : U'.', 0xf0a810}, .position = toward * (distance * unit)});
  }
  const Node sun = show.scene.add({.light = DirectionalLight{toward}});
  const Node marker = show.add({.characters = ray});

  show.timeline.of(sun).spin(axis::y, 1, {6});
  show.timeline.of(marker).spin(axis::y, 1, {6});
  show.timeline.of(shape).spin(axis::y, show.settings.loop ? 1 : 0.5F, {6});
  if (!show.settings.loop) show.timeline.of(marker).set_visible(false);
  show.end_with(shape);
}

}  // namespace diorama::app
