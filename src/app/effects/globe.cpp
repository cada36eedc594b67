// Text printed on a lit surface, in a layout of its own.

#include "effects.hpp"

namespace diorama::app {

void effects::globe(Show& show) {
  const float radius = 0.477F * std::min(show.room.x, show.room.y);
  const int rows = show.options.size.height;

  // A sphere's own layout squeezes letters towards the poles. Here each row is only as long as its circle of latitude,
  // so that all read well, and starts in the text where the row above it ended.
  std::vector<Vec2> spans;
  float length = 0;
  for (int row = 0; row < rows; ++row) {
    const float y = (static_cast<float>(row) + 0.5F) * show.row_scale - show.room.y / 2;
    spans.emplace_back(length, std::ceil(2 * pi * std::sqrt(std::max(radius * radius - y * y, 0.0F))));
    length += spans.back().y;
  }
  const auto by_latitude = [=, top = show.room.y / 2, row_scale = show.row_scale](const Fragment& at) {
    const Vec2 span = spans[std::clamp(static_cast<int>((top - at.point.y) / row_scale), 0, rows - 1)];
    return Vec2{span.x + at.uv.x * span.y, 0};
  };

  const Gradient on_blue{{0x1c2a70, 0x58a8f0, 0xc8f4ff, 0xffffff}};
  const Textured words{.text = show.text.running({static_cast<int>(length), 1}, 3),
                       .gradient = show.has_blocks() ? on_blue : show.gradient,
                       .printed = show.has_blocks(),
                       .layout = by_latitude};
  const Node planet = show.add({.mesh = shapes::sphere({.radius = radius, .segments = 32, .rings = 16}),
                                .look = {.color = Color{0x1650c8}, .emissive = 0x0c0c30},
                                .lettering = {{words}}});

  // Without perspective, each circle of latitude stays on one row.
  show.camera.lens = Orthographic{view_height(show.camera)};
  show.timeline.of(planet).spin(axis::y, show.settings.loop ? -1 : -5.0F / 12, {show.settings.loop ? 12.0 : 5.0});
  show.end_with(planet);
}

}  // namespace diorama::app
