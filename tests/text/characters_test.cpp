#include "text/canvas.hpp"

namespace diorama::test {
namespace {

std::vector<Character> sign_of(const Text& text, float z = 0) {
  std::vector<Character> characters = characters_of(text);
  attach_to_plane(characters, 2, z);
  return characters;
}

TEST(Characters, ReverseTheirOrderFromBehindAndStayUpright) {
  Canvas canvas({6, 2});
  canvas.camera = text_camera(canvas.options);
  Node sign = canvas.scene.add({.characters = sign_of("bd(/\nTE X")});
  EXPECT_THAT(canvas.lines(), ElementsAre(" bd(/", " TE X"));
  sign.set_rotation(turn(180, axis::y));
  EXPECT_THAT(canvas.lines(), ElementsAre(" /(db", " X ET"));
  EXPECT_NEAR(canvas.renderer.landings()[0].facing, -1, 1e-3);
  sign.edit([](NodeData& data) { data.characters[0].hide_away = true; });
  EXPECT_THAT(canvas.lines(), ElementsAre(" /(d", " X ET"));
}

TEST(Characters, KeepTheirOwnColourAndGlyph) {
  Canvas canvas({7, 1});
  canvas.scene.add({.characters = sign_of(Text("\x1b[38;2;1;2;3ma漢🇯🇵q\u0323\u0307z", Text::Colors::keep))});
  EXPECT_THAT(canvas.lines(), ElementsAre("a漢🇯🇵q\u0323\u0307z"));
  EXPECT_EQ(canvas.frame().at({0, 0}).foreground, Color(1, 2, 3));
}

TEST(Characters, WinOverTheirOwnBodyWithinTwoColumnsOnly) {
  const auto shown = [](float z, bool own) {
    Canvas canvas({1, 1});
    Node wall = canvas.scene.add({.mesh = shapes::plane({{4, 4}}), .lettering = {{Solid{U'#'}}}});
    (own ? wall : canvas.scene.add()).edit([&](NodeData& data) { data.characters = sign_of("a", z); });
    const bool seen = canvas.middle().glyph == U'a';
    EXPECT_EQ(canvas.renderer.landings()[0].shown, seen);
    return seen;
  };
  EXPECT_TRUE(shown(-1.9F, true));
  EXPECT_FALSE(shown(-2.1F, true));
  EXPECT_TRUE(shown(0.1F, false));
  EXPECT_FALSE(shown(-0.1F, false));
}

TEST(Characters, AreHiddenByFineSurfacesAndNearerCharactersButNotOnTheScreen) {
  Canvas canvas({4, 1});
  canvas.options.mode = Mode::fixed;
  canvas.options.character = "#";
  canvas.scene.add({.characters = sign_of("XY", 1)});
  canvas.scene.add({.characters = sign_of("abcd")});
  canvas.scene.add({.characters = sign_of("past", 130)});
  canvas.scene.add({.mesh = shapes::plane({{2, 2}}), .position = {-1, 0, 5}});
  EXPECT_THAT(canvas.lines(), ElementsAre("##Yd"));
  canvas.scene.add({.characters = characters_of("!", {1, 0})});
  EXPECT_THAT(canvas.lines(), ElementsAre("#!Yd"));
}

TEST(Characters, ReportTheirPlaceAndFollowTheLight) {
  Canvas canvas({9, 5});
  canvas.options.lighting = std::vector<Light>{DirectionalLight{axis::z}};
  const auto ramp = std::make_shared<std::vector<Appearance>>(
      std::vector<Appearance>{{U'.', 0x111111}, {U'o', 0x777777}, {std::nullopt, 0xffffff}});
  Node body = canvas.scene.add({.characters = {{.letter = {U'A'}, .normal = axis::z, .by_light = ramp},
                                               {.letter = {U'B'}, .position = {0, 2, 0}}},
                                .position = {3, -2, 20}});
  for (const auto& [degrees, glyph] : {std::pair{0, U'A'}, {60, U'o'}, {100, U'.'}}) {
    body.set_rotation(turn(degrees, axis::y));
    EXPECT_EQ(canvas.frame().at({7, 3}).glyph, glyph);
    const Landing landing = canvas.renderer.landings()[0];
    EXPECT_LT(glm::distance(landing.cell, Vec2{7, 3}), 1e-3);
    EXPECT_NEAR(landing.depth, 100, 1e-3);
    EXPECT_NEAR(landing.facing, std::cos(glm::radians<double>(degrees)), 1e-3);
    EXPECT_NEAR(landing.light, std::max(landing.facing, 0.0F), 1e-3);
    EXPECT_EQ(canvas.renderer.landings()[1].light, 1);
  }
}

TEST(Characters, AreReleasedWhereTheyStandAndGlideOn) {
  Canvas canvas({9, 3});
  Node body = canvas.scene.add({.characters = sign_of("a"), .position = {-4, 2, 0}});
  EXPECT_THAT(canvas.lines(), ElementsAre("a", "", ""));
  body.edit([&](NodeData& data) { release(data.characters[0], canvas.renderer.landings()[0]); });
  body.set_position(Vec3{0});
  EXPECT_THAT(canvas.lines(), ElementsAre("a", "", ""));

  Timeline timeline;
  timeline.of(body).glide(0, {{4, 4}, {8, 0}}, {2}).attach(1, {2});
  for (const auto& [time, lines] : {std::pair{1, Lines{"", "", "    a"}},
                                    {2, Lines{"        a", "", ""}},
                                    {3, Lines{"", "      a", ""}},
                                    {4, Lines{"", "    a", ""}}}) {
    timeline.seek(time);
    EXPECT_EQ(canvas.lines(), lines) << time;
  }
}

TEST(Characters, AnchorsLieOnTheirBody) {
  const Mesh cube = shapes::box(Vec3{2});
  std::vector<Character> characters(120);
  const auto count_where = [&](const auto& test) { return std::ranges::count_if(characters, test); };
  const auto on_sides = [](int sides) {
    return [=](const Character& each) {
      const glm::ivec3 at_side = glm::lessThan(glm::abs(glm::abs(each.position) - 1.0F), Vec3{1e-6F});
      return at_side.x + at_side.y + at_side.z == sides;
    };
  };
  attach_to_surface(characters, cube);
  EXPECT_EQ(count_where([](const Character& each) { return each.normal == axis::x && each.position.x > 0.999F; }), 20);
  attach_to_edges(characters, cube);
  EXPECT_EQ(count_where(on_sides(2)), 120);
  attach_to_vertices(characters, cube);
  EXPECT_EQ(count_where(on_sides(3)), 120);
  EXPECT_EQ(count_where([](const Character& each) { return each.position == Vec3{1}; }), 15);
  attach_to_ring(characters, 5);
  EXPECT_LT(glm::distance(characters[30].position, Vec3{5, 0, 0}), 1e-5);
}

TEST(Characters, PlaceThatIsNotFiniteIsAnError) {
  Canvas canvas({4, 1});
  canvas.scene.add({.characters = {{}, {.position = {0, NAN, 0}}}});
  EXPECT_THAT(canvas.render(), Fails(ErrorKind::invalid_scene, "character 1"));
}

}  // namespace
}  // namespace diorama::test
