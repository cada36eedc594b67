#include "text/canvas.hpp"

namespace diorama::test {
namespace {

Lines on_plane(Size cells, const Textured& look, float row_scale = 2) {
  Canvas canvas(cells, row_scale);
  const Vec2 size = Vec2(cells.width, cells.height) * Vec2{1, row_scale};
  canvas.scene.add({.mesh = shapes::plane({size}), .lettering = {{look}}});
  return canvas.lines();
}

TEST(Textured, FaceSquarelyInViewReadsItsTextExactly) {
  Canvas canvas({12, 5});
  canvas.camera = text_camera(canvas.options);
  canvas.scene.add({.mesh = shapes::box({8, 6, 1}), .lettering = {{Textured{"TERMINAL\n  TEXT\nENGINE 3"}}}});
  EXPECT_THAT(canvas.lines(), ElementsAre("", "  TERMINAL", "    TEXT", "  ENGINE 3", ""));
}

RC_GTEST_PROP(Textured, ReadsExactlyAtAnySizeAndRowScale, ()) {
  const Size size{*rc::gen::inRange(1, 60), *rc::gen::inRange(1, 12)};
  const Size margin{*rc::gen::inRange(0, 150), *rc::gen::inRange(0, 5)};
  const float row_scale = static_cast<float>(*rc::gen::inRange(10, 30)) / 10;
  std::string text;
  Lines expected(size.height + margin.height);
  for (int y = 0; y < size.height; ++y) {
    const auto row = *rc::gen::container<std::string>(size.width, rc::gen::inRange('!', '~'));
    text += row + '\n';
    expected[y + margin.height / 2] = std::string(margin.width / 2, ' ') + row;
  }
  Canvas canvas({size.width + margin.width, size.height + margin.height}, row_scale);
  canvas.camera = text_camera(canvas.options);
  canvas.scene.add({.mesh = shapes::plane({Vec2(size.width, size.height) * Vec2{1, row_scale}}),
                    .lettering = {{Textured{text}}},
                    .position = Vec3(-(margin.width % 2), row_scale * (margin.height % 2), 0) / 2.0F});
  RC_ASSERT(canvas.lines() == expected);
}

TEST(Textured, EachFaceOfABoxStartsAtItsOwnTopLeft) {
  for (const Quat rotation : {turn(0, axis::y), turn(90, axis::y), turn(180, axis::y), turn(-90, axis::y),
                              turn(90, axis::x), turn(-90, axis::x)}) {
    Canvas canvas({4, 2});
    canvas.scene.add(
        {.mesh = shapes::box(Vec3{4}), .lettering = {{Textured{"abcde\nfghij\nk"}}}, .rotation = rotation});
    EXPECT_THAT(canvas.lines(), ElementsAre("abcd", "fghi"));
  }
}

TEST(Textured, RepeatsClampsScrollsAndScales) {
  EXPECT_THAT(on_plane({5, 3}, {.text = "ab\ncd"}), ElementsAre("ababa", "cdcdc", "ababa"));
  EXPECT_THAT(on_plane({5, 3}, {.text = "ab\ncd", .repeat = false}), ElementsAre("abbbb", "cdddd", "cdddd"));
  EXPECT_THAT(on_plane({4, 2}, {.text = "abc\ndef", .offset = {1, 1}}), ElementsAre("efde", "bcab"));
  EXPECT_THAT(on_plane({4, 1}, {.text = "abc", .offset = {-1, 0}}), ElementsAre("cabc"));
  EXPECT_THAT(on_plane({4, 3}, {.text = "ab\ncd", .scale = 2}), ElementsAre("aabb", "aabb", "ccdd"));
  EXPECT_THAT(on_plane({4, 1}, {.text = "abc", .offset = {1, 0}, .scale = 2}), ElementsAre("bbcc"));
  EXPECT_THAT(on_plane({4, 1}, {}), ElementsAre(""));
}

TEST(Textured, RunsOnAcrossTheSeamOfRoundShapes) {
  const std::string text = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz01234567";
  const float radius = shapes::radius_to_wrap(60);
  for (const Mesh& mesh : {shapes::cylinder({radius, 2}), shapes::sphere({radius})}) {
    Canvas canvas({8, 1});
    canvas.scene.add({.mesh = mesh, .lettering = {{Textured{text}}}});
    EXPECT_THAT(canvas.lines(), ElementsAre("4567ABCD"));
  }
}

TEST(Textured, RunsRoundTheSidesOfAPrism) {
  for (int side = 0; side < 6; ++side) {
    Canvas canvas({4, 1});
    canvas.scene.add({.mesh = shapes::prism({shapes::radius_to_wrap(24, 6), 2, 6}),
                      .lettering = {{Textured{"000011112222333344445555"}}},
                      .rotation = turn(-60.0F * side, axis::y)});
    EXPECT_THAT(canvas.lines(), ElementsAre(std::string(4, '0' + side)));
  }
}

TEST(Textured, CapsAndMeshesWithoutUvsHaveTheBackColour) {
  MeshData bare = shapes::box(Vec3{8}).data();
  bare.uvs.clear();
  for (const Mesh& mesh : {shapes::cylinder({4, 4}), Mesh(bare)}) {
    Canvas canvas({8, 4});
    canvas.scene.add({.mesh = mesh, .lettering = {{Textured{"x"}}}, .rotation = turn(90, axis::x)});
    EXPECT_EQ(canvas.middle().foreground, Color{0x7a3a86});
    EXPECT_EQ(canvas.middle().glyph, U'.');
  }
}

TEST(Textured, WrapsAnyMeshThatHasUvs) {
  Canvas canvas({6, 2});
  // Its UVs span only half of the square each way.
  const Mesh sheet(MeshData{.positions = {{-3, -2, 0}, {3, -2, 0}, {3, 2, 0}, {-3, 2, 0}},
                            .uvs = {{0, 0.5F}, {0.5F, 0.5F}, {0.5F, 1}, {0, 1}},
                            .indices = {0, 1, 2, 0, 2, 3}});
  canvas.scene.add({.mesh = sheet, .lettering = {{Textured{"abcdefgh\nijklmnop\nq"}}}});
  EXPECT_THAT(canvas.lines(), ElementsAre("abcdef", "ijklmn"));
}

TEST(Textured, CustomLayoutGivesRowsTwoUnitsHigh) {
  const auto from_world = [](const Fragment& at) -> std::optional<Vec2> {
    if (at.point.x > 1) return std::nullopt;
    return Vec2{1 - at.point.x, (3 - at.point.y) / 2};
  };
  const Textured look{.text = "abc\ndef\nghi\njkl\nmno\npqr", .layout = from_world};
  EXPECT_THAT(on_plane({4, 3}, look), ElementsAre("cba.", "fed.", "ihg."));
  EXPECT_THAT(on_plane({4, 6}, look, 1), ElementsAre("cba.", "fed.", "ihg.", "lkj.", "onm.", "rqp."));
}

TEST(Textured, SpacesAreOpaqueUnlessTheFarSideIsDimmed) {
  Canvas canvas({4, 1});
  Node box = canvas.scene.add({.mesh = shapes::box({4, 2, 4}), .lettering = {{Textured{"ab  "}}}});
  EXPECT_THAT(canvas.lines(), ElementsAre("ab"));
  box.set_lettering(Textured{.text = "ab  ", .back = Back::dim});
  EXPECT_THAT(canvas.lines(), ElementsAre("abba"));
  EXPECT_NE(canvas.frame().at({1, 0}).foreground, default_back_color);
  EXPECT_EQ(canvas.frame().at({2, 0}).foreground, default_back_color);
}

TEST(Textured, BackgroundFollowsTheLightAndPrintedTextKeepsItsSurface) {
  Canvas canvas({4, 1});
  canvas.options.lighting = std::vector<Light>{DirectionalLight{{0, std::sqrt(3.0F), 1}}};
  Node sheet = canvas.scene.add({.mesh = shapes::plane({{4, 2}}), .look = {.color = Color{0x204060}, .lit = true}});
  sheet.set_lettering(Textured{.text = "a ", .background = Gradient{{0x000000, 0xc80000}}});
  EXPECT_THAT(canvas.frame().at({1, 0}).background, IsCloseTo(Color(115, 0, 0), 1));  // 200 * (0.15 + 0.85 / 2)
  canvas.options.lighting = Unlit{};
  sheet.set_lettering(Textured{.text = "a", .printed = true});
  EXPECT_EQ(canvas.middle().glyph, U'a');
  EXPECT_THAT(canvas.middle().background, IsCloseTo(Color{0x204060}, 1));
}

TEST(Textured, WideLetterIsDrawnOnlyWhereBothCellsAreFree) {
  EXPECT_THAT(on_plane({6, 1}, {.text = "a漢字b"}), ElementsAre("a漢字b"));
  EXPECT_THAT(on_plane({4, 1}, {.text = "a漢字b"}), ElementsAre("a漢"));
  EXPECT_THAT(on_plane({4, 1}, {.text = "a漢字b", .offset = {2, 0}}), ElementsAre(" 字b"));
}

TEST(Textured, RefusesAScaleThatIsNotPositiveAndFinite) {
  for (const float scale : {0.0F, -1.0F, INFINITY, NAN}) {
    Canvas canvas({4, 1});
    canvas.scene.add({.name = "sign", .mesh = shapes::box(), .lettering = {{Textured{.text = "a", .scale = scale}}}});
    EXPECT_THAT(canvas.render(), Fails(ErrorKind::invalid_scene, "'sign'"));
  }
}

}  // namespace
}  // namespace diorama::test
