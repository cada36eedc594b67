#include "support/drawing.hpp"

namespace diorama::test {
namespace {

TEST(InkThreePreset, IsAnEightyByFortyWireframeInOneGlyph) {
  const Scene scene = scene_of({.mesh = shapes::box(Vec3{2})});
  const Camera camera{.lens = Perspective{60}};
  RenderOptions options = RenderOptions::ink_three();
  const Frame wire = must(render_to_frame(scene, camera, options));
  EXPECT_EQ(wire.size(), (Size{80, 40}));
  // The front and back faces' top edges, 1 / 4 and 1 / 6 of the way from the axis to tan 30 degrees.
  for (const int row : {11, 14}) EXPECT_EQ(wire.at({40, row}), (Cell{U'█', {0x66ccff}, {}, 1}));
  EXPECT_EQ(wire.at({40, 20}), Cell{});

  options.faces = true;
  EXPECT_LT(must(render_to_frame(scene, camera, options)).at({40, 11}).brightness, 1) << "faces turn the wireframe off";
  options.wireframe = true;
  EXPECT_EQ(must(render_to_frame(scene, camera, options)).at({40, 11}).brightness, 1);
  options.mode = Mode::shade;
  EXPECT_EQ(must(render_to_frame(scene, camera, options)).at({40, 20}).glyph, U'▓');
}

TEST(ObjectColor, IsTheNodesThenTheLooksThenTheDefault) {
  const auto shown = [](std::optional<Color> node, std::optional<Color> look, RenderOptions options) {
    options.lighting = Unlit{};
    return pixels(scene_of({.mesh = shapes::box(), .look = {.color = look}, .color = node}), {}, options, {9, 9})
        .at({4, 4})
        .color;
  };
  constexpr Color own{0x110000}, material{0x002200}, fallback{0x000033};
  EXPECT_EQ(shown(own, material, {.color = fallback}), own);
  EXPECT_EQ(shown({}, material, {.color = fallback}), material);
  EXPECT_EQ(shown({}, {}, {.color = fallback}), fallback);
  EXPECT_EQ(shown({}, {}, {}), Color{0x66ccff});
  EXPECT_EQ(shown({}, material, {.color = fallback, .look_colors = false}), fallback);
  EXPECT_EQ(shown(own, material, {.color = fallback, .look_colors = false}), own);
  EXPECT_EQ(shown(own, material, {.color = fallback, .node_colors = false}), fallback);
}

TEST(Defaults, AStringIsAShadedPictureWithNoEscapes) {
  const std::string text = must(render_to_string(scene_of({.mesh = shapes::sphere()}), {}));
  EXPECT_EQ(std::ranges::count(text, '\n'), 23);
  EXPECT_EQ(text.size(), 81 * 24 - 1);
  for (const char glyph : std::string_view("-=+*#%@")) EXPECT_NE(text.find(glyph), std::string::npos) << glyph;
}

}  // namespace
}  // namespace diorama::test
