// Text that scrolls by its offset over a body that stands still.

#include "effects.hpp"

namespace diorama::app {

void effects::ticker(Show& show) {
  constexpr float columns_a_second = 16;
  const int most_rows = std::max(show.options.size.height / 3, 1);
  const Size words{show.text.size().width + 6, std::min(show.text.size().height, most_rows)};
  const float radius = std::min(0.58F * show.room.x, 1.1F * show.room.y);
  const float height = static_cast<float>(words.height + 2) * show.row_scale;

  const Textured band{.text = show.text.resized(words).resized({words.width, words.height + 2}),
                      .gradient = show.has_blocks() ? Gradient{{0xa04808, 0xffb020, 0xffe9a0}} : show.gradient,
                      .offset = {0, -1},
                      .back = Back::dim,
                      .back_color = show.has_blocks() ? Color{0x8a5a58} : default_back_color,
                      .printed = show.has_blocks()};
  // The seam is turned to the back, and the front is brought to z = 0, where a letter takes exactly one cell.
  const Quat tilt = turned(14, axis::x);
  // Rows rise towards the sides, so they start low in their cells and stay level for longer.
  const Vec3 front{0, show.aligned(words).y - (std::round(radius / 5 / show.row_scale) + 0.4F) * show.row_scale, 0};
  Node ring = show.add({.mesh = shapes::cylinder({.radius = radius, .height = height, .capped = false}),
                        .look = {.color = Color{0x38286c}, .emissive = 0x140c28, .specular = 0.15F},
                        .lettering = {{band}},
                        .position = front - tilt * axis::z * radius,
                        .rotation = tilt * turned(180, axis::y)});
  for (const float side : {-0.5F, 0.5F}) {
    ring.add({.mesh = shapes::ellipse(Vec2{radius + 0.3F}),
              .color = Color{0xf0a020},
              .lettering = show.get_fallback_lettering(Wireframe{show.gradient}),
              .position = axis::y * (side * height),
              .rotation = turned(90, axis::x)});
  }

  // The text's start begins a little left of the front.
  const float start = radius * (0.4F - pi);
  const auto width = static_cast<float>(words.width);
  const float distance = show.settings.loop ? width : std::clamp(width, 4 * columns_a_second, 8 * columns_a_second);
  const auto scroll = [=](float progress) mutable {
    ring.edit(
        [&](NodeData& data) { std::get<Textured>(data.lettering[0].look).offset.x = start + progress * distance; });
  };
  show.timeline.add_queue().run(scroll, {distance / columns_a_second});
  show.end_with(ring);
}

}  // namespace diorama::app
