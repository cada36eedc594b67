// Edges in line glyphs, with characters on the corners and on a ring.

#include "effects.hpp"

namespace diorama::app {

void effects::wireframe(Show& show) {
  const Mesh cube = shapes::box(Vec3{25 * show.unit});
  std::vector<Character> corners(8, {.letter = {show.settings.unicode ? U'●' : U'o', 0xff5fa2}});
  attach_to_vertices(corners, cube);
  const Node cage = show.add({.mesh = cube,
                              .lettering = {{Wireframe{{{0x3f6ff0, 0x08b4d8, 0x1cc898}}}}},
                              .characters = corners,
                              .rotation = turned(25, axis::y)});

  // Spaces go round too, and keep the edges from showing between the words.
  const float radius = 35 * show.unit;
  const Text line = show.text.running({static_cast<int>(2 * pi * radius * 1.2F), 1}, 4);
  const auto by_light = shades_of({{0x8a4a20, 0xd88018, 0xf0a020}});
  std::vector<Character> letters;
  for (const Letter& letter : line.row(0))
    letters.push_back({.letter = letter, .by_light = letter.color.a == 0 ? by_light : nullptr});
  attach_to_ring(letters, radius);
  const Node ring = show.add({.characters = letters, .rotation = turned(-25, axis::y)});

  const double seconds = show.settings.loop ? 16 : 5;
  const auto turns = static_cast<float>(seconds / 16);
  show.timeline.of(cage).spin(axis::y, 2 * turns, {seconds}).together().spin(axis::x, 0.06F, {});
  show.timeline.of(ring).spin(axis::y, -turns, {seconds}).together().spin(axis::x, 0.035F, {});
  show.end_with(show.add({}));
}

}  // namespace diorama::app
