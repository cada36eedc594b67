// Each shape's own layout of text: a cube starts it anew on every face, and a sphere runs it round.

#include "effects.hpp"

namespace diorama::app {

void effects::texture(Show& show) {
  const Size spaced{show.text.size().width + 1, show.text.size().height};
  const Textured look{.text = show.settings.wrap_text ? show.text.resized(spaced) : "+---\n|   ",
                      .gradient = show.has_blocks() ? Gradient{{0x6a4fc0, 0x40c8f0, 0xe0fff8}} : show.gradient,
                      .printed = show.has_blocks()};
  const auto add = [&](Mesh mesh, float x) {
    Node body = show.add({.mesh = std::move(mesh),
                          .look = {.color = Color{0x3a34a8}},
                          .lettering = {{look}},
                          .position = Vec3{x, 0, -11} * show.unit,
                          .rotation = turned(20, axis::x)});
    show.timeline.of(body).spin(axis::y, 1, show.steady_if_looping(6, ease::in_out(ease::sine)));
    return body;
  };
  add(shapes::box(Vec3{24 * show.unit}), -20);
  show.end_with(add(shapes::sphere({.radius = 17 * show.unit, .segments = 32, .rings = 16}), 21));
}

}  // namespace diorama::app
