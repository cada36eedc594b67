#include "text/canvas.hpp"

namespace diorama::test {
namespace {

SUITE_ON_EACH_TARGET(Lambert);

TEST_P(Lambert, RampIndexFollowsTheCosine) {
  const std::string ramp = ".,-~:;=!*#$@";
  Canvas canvas({8, 4});
  canvas.scene.add({.mesh = shapes::plane({{8, 8}}), .lettering = {{Shaded{.gradient = {{0x000000, 0xff0000}}}}}});
  for (int degrees = 0; degrees <= 180; degrees += 7) {
    canvas.options.lighting = std::vector<Light>{DirectionalLight{turn(degrees, axis::y) * axis::z}};
    const double cosine = std::max(std::cos(glm::radians<double>(degrees)), 0.0);
    const Cell cell = canvas.middle();
    EXPECT_EQ(cell.glyph, ramp[std::min(11, static_cast<int>(cosine * 12))]) << degrees;
    EXPECT_NEAR(cell.foreground.r, cosine * 255, 2);
  }
}

TEST(Looks, DefaultsAreTheUpperLeftLightAndThePurpleToWhiteGradient) {
  Canvas canvas({8, 4});
  canvas.scene.add({.mesh = shapes::plane({{8, 8}}), .lettering = {{Shaded{}}}});
  EXPECT_NEAR(canvas.middle().brightness, 1 / std::sqrt(0.25 + 0.36 + 1), 1e-3);
  EXPECT_THAT(Gradient{}.stops, ElementsAre(Color{0x8a008a}, Color{0x00d1ff}, Color{0xffffff}));
  EXPECT_EQ(Gradient{}.at(-3), Color{0x8a008a});
  EXPECT_EQ(Gradient{}.at(0.5F), Color{0x00d1ff});
  EXPECT_EQ(Gradient{}.at(0.75F), Color{0x80e8ff});
  EXPECT_EQ(Gradient{}.at(INFINITY), Color{0xffffff});
}

TEST(Looks, SolidKeepsSomeAmbientLightAndCanFillTheCell) {
  Canvas canvas({8, 4});
  canvas.options.lighting = std::vector<Light>{DirectionalLight{-axis::z}};
  const Gradient red{{0x000000, 0xc80000}};
  Node sheet = canvas.scene.add({.mesh = shapes::plane({{8, 8}}), .lettering = {{Solid{U'#', red}}}});
  EXPECT_EQ(canvas.middle().glyph, U'#');
  EXPECT_THAT(canvas.middle().foreground, IsCloseTo(Color(30, 0, 0), 1));
  sheet.set_lettering(Solid{.gradient = red, .background = true});
  EXPECT_EQ(canvas.middle().glyph, U' ');
  EXPECT_THAT(canvas.middle().background, IsCloseTo(Color(30, 0, 0), 1));
}

TEST(Looks, WorldLightStaysOnItsFacesWhileTheCameraOrbitsAndCameraLightDoesNot) {
  for (const Space space : {Space::world, Space::camera}) {
    Canvas canvas({8, 4});
    canvas.scene.add({.mesh = shapes::box(Vec3{8}), .lettering = {{Shaded{}}}});
    const DirectionalLight front{.toward = axis::z, .space = space};
    canvas.scene.add({.light = front});
    std::u32string seen;
    for (int side = 0; side < 4; ++side) {
      seen += canvas.middle().glyph;
      move_camera(canvas.camera, moves::Orbit{90});
    }
    EXPECT_EQ(seen, space == Space::world ? U"@..." : U"@@@@");

    move_camera(canvas.camera, moves::Orbit{90});  // To +x.
    const Vec3 in_world = space == Space::world ? axis::z : axis::x;
    const Vec3 in_camera = space == Space::world ? -axis::x : axis::z;
    EXPECT_LT(glm::distance(direction_in(Space::world, front, canvas.camera), in_world), 1e-5);
    EXPECT_LT(glm::distance(direction_in(Space::camera, front, canvas.camera), in_camera), 1e-5);
  }
}

TEST(Looks, SingleFacesAreNumberedFrontRightBackLeftTopBottom) {
  Canvas canvas({8, 4});
  Lettering lettering{{Solid{U'?'}}};
  for (std::uint32_t face = 0; face < 6; ++face) lettering.push_back({Solid{char32_t{U'0' + face}}, face});
  canvas.scene.add({.mesh = shapes::box(Vec3{8}), .lettering = lettering});
  std::u32string seen;
  for (const Vec3 side : {axis::z, axis::x, -axis::z, -axis::x, axis::y, -axis::y}) {
    canvas.camera.eye = side * 120.0F;
    seen += canvas.middle().glyph;
    EXPECT_EQ(must(canvas.renderer.pick(canvas.scene, canvas.camera, canvas.options, {4, 2}))->face, seen.size() - 1);
  }
  EXPECT_EQ(seen, U"012345");
}

TEST(Looks, LettersAndFineSurfacesHideEachOther) {
  Canvas canvas({8, 1});
  canvas.options.lighting = Unlit{};
  canvas.options.mode = Mode::fixed;
  canvas.options.character = "#";
  canvas.scene.add({.mesh = shapes::plane({{8, 2}}), .lettering = {{Textured{"abcdefgh"}}}});
  // The fine plane passes through the text, and its right half is in front.
  Node fine = canvas.scene.add({.mesh = shapes::plane({{20, 2}}), .rotation = turn(-45, axis::y)});
  EXPECT_THAT(canvas.lines(), ElementsAre("abcd####"));
  fine.set_rotation(turn(45, axis::y));
  EXPECT_THAT(canvas.lines(), ElementsAre("####efgh"));
}

TEST(Looks, PictureForgetsLettersOnceTheyAreGone) {
  Canvas canvas({4, 1});
  Node sheet = canvas.scene.add({.mesh = shapes::plane({{4, 2}}), .lettering = {{Solid{U'#'}}}});
  EXPECT_THAT(canvas.lines(), ElementsAre("####"));
  sheet.set_visible(false);
  EXPECT_THAT(canvas.lines(), ElementsAre(""));
  EXPECT_EQ(must(canvas.render())->literals().size(), Size{});
}

TEST(Looks, RefuseSymbolsThatAreNotOneColumnWide) {
  for (const CharacterLook& look : std::vector<CharacterLook>{Shaded{""}, Shaded{"a漢"}, Solid{U'漢'}}) {
    Canvas canvas({4, 1});
    canvas.scene.add({.mesh = shapes::box(), .lettering = {{look}}});
    EXPECT_THAT(canvas.render(), Fails(ErrorKind::invalid_scene, "one column wide"));
  }
}

TEST(Looks, MeshRefusesFacesThatDoNotFit) {
  MeshData box = shapes::box().data();
  box.face_sizes.pop_back();
  EXPECT_THAT(Mesh::create(box), Fails(ErrorKind::invalid_mesh, "face 5"));
  box.faces.pop_back();
  EXPECT_THAT(Mesh::create(box), Fails(ErrorKind::invalid_mesh, "11 face numbers"));
}

TEST(WireframeLook, PicksGlyphsByAngle) {
  const auto line = [](Vec3 end) {
    Canvas canvas({3, 3});
    canvas.scene.add({.mesh = shapes::polyline(std::array{-end, end}), .lettering = {{Wireframe{}}}});
    return canvas.lines();
  };
  EXPECT_THAT(line({1, 0, 0}), ElementsAre("", "---", ""));
  EXPECT_THAT(line({0, 2, 0}), ElementsAre(" |", " |", " |"));
  EXPECT_THAT(line({1, 2, 0}), ElementsAre("  /", " /", "/"));
  EXPECT_THAT(line({-1, 2, 0}), ElementsAre("\\", " \\", "  \\"));
  EXPECT_THAT(line({1e4F, 0, 0}), ElementsAre("", "---", ""));
}

TEST(WireframeLook, DimsOrLeavesOutHiddenEdges) {
  // The front is at z = 0 and the back twice as far from the eye, so half as large.
  Canvas canvas({13, 5});
  canvas.camera = text_camera(canvas.options, 16);
  Node box = canvas.scene.add({.mesh = shapes::box({12, 8, 16}), .lettering = {{Wireframe{}}}, .position = {0, 0, -8}});
  EXPECT_EQ(canvas.lines()[2], "|  |     |  |");
  EXPECT_EQ(canvas.frame().at({3, 2}).foreground, default_back_color);
  EXPECT_NE(canvas.frame().at({0, 2}).foreground, default_back_color);
  box.set_lettering(Wireframe{.back = Back::hide});
  EXPECT_EQ(canvas.lines()[2], "|           |");
  canvas.scene.add({.mesh = shapes::plane({{4, 8}}), .lettering = {{Solid{U'#'}}}, .position = {-6, 0, 2}});
  EXPECT_EQ(canvas.lines()[2], "##          |");
}

}  // namespace
}  // namespace diorama::test
