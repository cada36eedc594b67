#include "demo.hpp"

#include <diorama/geometry/shapes.hpp>

namespace diorama::app {
namespace {

constexpr float period = 24;

/// Whole turns about an axis in one period.
Track turning(const Node& node, Vec3 about, int turns) {
  Track track{.node = node.id(), .property = Property::rotation};
  const int keys = 3 * std::abs(turns);
  for (int key = 0; key <= keys; ++key) {
    const float share = static_cast<float>(key) / static_cast<float>(keys);
    const Quat turn = glm::angleAxis(2 * pi * static_cast<float>(turns) * share, unit(about));
    track.times.push_back(period * share);
    track.values.insert(track.values.end(), {turn.x, turn.y, turn.z, turn.w});
  }
  return track;
}

/// The knot, with colours that run along it.
Mesh painted_knot() {
  MeshData knot = shapes::torus_knot({.tube = 0.3F, .segments = 360, .sides = 32}).data();
  const std::array<Color, 3> stops{0x22d3b0, 0x3f8cff, 0xc05cff};
  for (const Vec2& uv : knot.uvs) {
    const auto stop = static_cast<std::size_t>(uv.x * 3);
    knot.colors.push_back(
        from_linear(glm::mix(to_linear(stops[stop % 3]), to_linear(stops[(stop + 1) % 3]), glm::fract(uv.x * 3))));
  }
  return Mesh(std::move(knot));
}

}  // namespace

Model demo_model() {
  constexpr float orbit_radius = 2.9F;
  Model model{.format = "demo", .clips = {{.name = "tour"}}};
  std::vector<Track>& tracks = model.clips[0].tracks;

  const Node knot =
      model.scene.add({.name = "knot", .mesh = painted_knot(), .look = {.specular = 0.5F, .shininess = 48}});
  tracks.push_back(turning(knot, axis::y, 2));

  Node ring = model.scene.add({.name = "ring"});
  tracks.push_back(turning(ring, axis::y, -1));
  ring.add({.mesh = shapes::ellipse(Vec2{orbit_radius}, 128),
            .color = Color{0x8890a0},
            .rotation = glm::angleAxis(pi / 2, axis::x)});
  const std::array moons{
      std::pair{shapes::tetrahedron(0.55F), Color{0xff6b57}}, std::pair{shapes::box(Vec3{0.6F}), Color{0xffb340}},
      std::pair{shapes::octahedron(0.5F), Color{0x9bdc4a}}, std::pair{shapes::dodecahedron(0.45F), Color{0xff7ab8}},
      std::pair{shapes::icosahedron(0.45F), Color{0xf2d04b}}};
  for (std::size_t i = 0; i < moons.size(); ++i) {
    const Vec3 position =
        glm::angleAxis(2 * pi * static_cast<float>(i) / moons.size(), axis::y) * axis::z * orbit_radius;
    const Node moon = ring.add({.mesh = moons[i].first, .color = moons[i].second, .position = position});
    tracks.push_back(turning(moon, position + axis::y * orbit_radius, 4));
  }
  return model;
}

}  // namespace diorama::app
