// Tweens that run together: a throw, a bounce and two spins.

#include "effects.hpp"

namespace diorama::app {
namespace {

/// Two to six pips on the sides of a cube; the front, where the one would be, stays free.
std::vector<Instance> pips_round(float edge) {
  struct Side {
    Quat facing;
    std::string_view pips;  ///< Places on a numeric keypad.
  };
  const std::array<Side, 5> sides{{{turned(-90, axis::x), "19"},
                                   {turned(90, axis::y), "159"},
                                   {turned(-90, axis::y), "1379"},
                                   {turned(90, axis::x), "13579"},
                                   {turned(180, axis::y), "134679"}}};
  std::vector<Instance> instances;
  for (const auto& [facing, pips] : sides) {
    for (const char key : pips) {
      const int column = (key - '1') % 3 - 1, row = (key - '1') / 3 - 1;
      Mat4 place = glm::mat4_cast(facing * turned(90, axis::x));
      place[3] = Vec4(facing * Vec3(Vec2(column, row) * 0.27F, 0.505F) * edge, 1);
      instances.push_back({place});
    }
  }
  return instances;
}

}  // namespace

void effects::die(Show& show) {
  const float edge = 28 * show.unit;
  const Text words =
      show.text.wrapped({static_cast<int>(edge) - 4, static_cast<int>(edge / show.row_scale) - 2}).trimmed();
  std::vector<Character> letters =
      show.sign(words, show.has_blocks() ? Gradient{{0xd08890, 0xffffff, 0xffffff}} : show.gradient, edge / 2);
  for (Character& each : letters) each.hide_away = true;

  const Vec3 rest = show.aligned(words.size()) - axis::z * (edge / 2);
  Node thrown = show.add({.position = show.settings.loop ? rest : rest + Vec3{-26, 9, -40} * show.unit});
  Node cube = thrown.add({.mesh = shapes::box(Vec3{edge}),
                          .look = {.color = Color{0xe0304a}, .specular = 0.1F, .shininess = 16},
                          .lettering = show.get_fallback_lettering(Wireframe{show.gradient, Back::hide}),
                          .characters = letters});
  cube.add({.mesh = shapes::cone({.radius = 0.1F * edge, .height = 0.005F * edge, .sides = 14, .capped = false}),
            .look = {.color = Color{0xffffff}, .emissive = 0x908080, .sides = Sides::front},
            .lettering = show.get_fallback_lettering(Solid{U'@', show.gradient}),
            .instances = pips_round(edge)});

  Timeline::Queue& tumble = show.timeline.of(cube);
  if (show.settings.loop) {
    tumble.spin(axis::y, 2, {10}).together().spin(axis::x, 1, {10});
    return;
  }
  cube.set_rotation(turned(-0.4F * 360, axis::y) * turned(-0.4F * 360, axis::x));
  tumble.spin(axis::y, 1.4F, {3.2, ease::out(ease::quad)}).together().spin(axis::x, 1.4F, {3, ease::out(ease::quad)});
  tumble.hold(1.2);
  const auto carry = [thrown, rest, from = thrown.get()->position](float time) mutable {
    const float along = ease::out(ease::quad)(time), down = ease::out(ease::bounce)(time);
    thrown.set_position(glm::mix(from, rest, Vec3{along, down, along}));
  };
  show.timeline.add_queue().run(carry, {2.8});
  show.end_with(cube);
}

}  // namespace diorama::app
