// The two ways to put words in a scene. Attached letters stay whole and upright, and reverse their order from behind;
// a textured surface is sampled anew in every cell.

#include "effects.hpp"

namespace diorama::app {

void effects::surfaces(Show& show) {
  const Size canvas = show.options.size;
  const Text words = show.text.wrapped({std::max(canvas.width * 2 / 5, 1), std::max(canvas.height - 6, 1)});
  const Vec3 size(words.size().width, static_cast<float>(words.size().height) * show.row_scale, 1);
  const float x = std::round(show.room.x / 4);

  const Node sign =
      show.add({.characters = show.sign(words, {{0x08b4d8}}), .position = show.aligned(words.size()) - axis::x * x});
  const Node panel =
      show.add({.mesh = shapes::box(size),
                .lettering = {{Textured{
                    .text = words, .gradient = {{0x9f8fd8, 0xffffff}}, .background = Gradient{{0x301860, 0x2f58d0}}}}},
                .position = show.aligned(words.size()) + Vec3{x, 0, -0.5F}});
  for (const Node& body : {sign, panel}) {
    show.timeline.of(body).spin(axis::y, 1, {5.5, ease::in_out(ease::sine)}).hold(0.5);
  }
  show.caption("attached", -x);
  show.caption("textured", x);
  show.end_with(sign);
}

}  // namespace diorama::app
