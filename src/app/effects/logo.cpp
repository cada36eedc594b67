// Characters attached to a finely drawn body, which follow the light on it.

#include "effects.hpp"

namespace diorama::app {

void effects::logo(Show& show) {
  const Text words = show.text.wrapped({std::max(show.options.size.width - 8, 1), show.options.size.height});
  const Vec2 panel = Vec2(words.size().width + 4, words.size().height + 2) * Vec2{1, show.row_scale};
  const Vec3 size{panel + Vec2{2, show.row_scale}, std::clamp(panel.x / 4, 4.0F, 10 * show.unit + 4)};

  const Lettering outline{{Wireframe{show.gradient, Back::hide}}};
  Node slab = show.add({.mesh = shapes::box(size),
                        .look = {.color = Color{0x1fc8e0}, .specular = 0.3F},
                        .lettering = show.has_blocks() ? Lettering{} : outline,
                        .position = show.aligned(words.size()) - axis::z * (size.z / 2),
                        .rotation = turned(-32, axis::y)});

  // The text is on both sides, so that it reads rightly all the way round.
  std::vector<Character> letters =
      show.sign(words, show.has_blocks() ? Gradient{{0x6f86c8, 0xffffff, 0xffffff}} : show.gradient);
  for (Character& each : letters) each.hide_away = true;
  const auto add_side = [&](Quat facing) {
    return slab.add({.mesh = show.has_blocks() ? shapes::plane({panel}) : Mesh{},
                     .look = {.color = Color{0x2436a8}, .specular = 0.06F, .shininess = 24},
                     .characters = letters,
                     .position = facing * axis::z * (size.z / 2 + 0.05F),
                     .rotation = facing});
  };
  const Node front = add_side(turned(0, axis::y));
  add_side(turned(180, axis::y));

  Timeline::Queue& motion = show.timeline.of(slab);
  if (show.settings.loop) {
    motion.spin(axis::y, 1, {6});
    return;
  }
  motion.spin(axis::y, 2 + 32.0F / 360, {3.6, ease::cubic_bezier(0.3F, 0.2F, 0.35F, 1.12F)});
  motion.hold(0.9);
  show.end_with(front);
}

}  // namespace diorama::app
