// Lines, points and wireframes.

#include <random>

#include "support/drawing.hpp"

namespace diorama::test {
namespace {

SUITE_ON_EACH_TARGET(Strokes);

/// In `fixed` mode with square cells, where a unit is a cell.
std::string sketch(const Scene& scene, Size size, RenderOptions options = {}, Vec3 eye = {0, 0, 50}) {
  options.size = size;
  options.cell_aspect = 1;
  options.mode = Mode::fixed;
  options.character = "#";
  options.antialias = false;
  std::string text =
      must(render_to_string(scene, {.eye = eye, .lens = Orthographic{static_cast<float>(size.height)}}, options));
  std::ranges::replace(text, ' ', '.');
  return text;
}

TEST_P(Strokes, LinesIncludeBothEndsAndLoopsClose) {
  const std::array<Vec3, 3> corners{{{-2, -2, 0}, {2, -2, 0}, {2, 2, 0}}};
  EXPECT_EQ(sketch(scene_of({.mesh = shapes::polyline(corners, true)}), {7, 5}),
            ".....#.\n"
            "....##.\n"
            "...#.#.\n"
            "..#..#.\n"
            ".#####.");
}

TEST_P(Strokes, PointsHaveTheirSizeAndSurviveAntialiasing) {
  const Mesh one(MeshData{.primitive = Primitive::points, .positions = {{1, 0, 0}}});
  EXPECT_EQ(sketch(scene_of({.mesh = one, .look = {.point_size = 3}}), {7, 3}), "...###.\n...###.\n...###.");
  Scene scene = scene_of({.mesh = one, .position = {-1, 0, 0}});
  scene.add({.mesh = shapes::box(), .position = {9, 0, 0}});
  const Samples samples = pixels(scene, square_on, {}, {10, 10});
  EXPECT_EQ(covered_count(samples), 1);
  EXPECT_EQ(std::ranges::max(samples.colors(), {}, &Color::a).a, 255);
}

TEST_P(Strokes, ACloudShowsItsShapeByDepthAndGrowsToCloseItsGaps) {
  const MeshData ball{.primitive = Primitive::points, .positions = shapes::sphere({0.9F, 400, 200}).data().positions};
  const Scene scene = scene_of({.mesh = Mesh(ball)});
  const Samples shaded = pixels(scene, square_on, {}, {61, 61});
  EXPECT_GT(shaded.at({30, 30}).brightness, 0.97);
  EXPECT_GT(shaded.at({14, 14}).brightness, shaded.at({46, 46}).brightness + 0.1) << "the light is at the upper left";
  EXPECT_EQ(pixels(scene, square_on, unlit, {61, 61}).at({46, 46}).brightness, 1);

  const double disc = pi * 360 * 360;
  EXPECT_LT(covered_count(pixels(scene, square_on, {}, {800, 800})), 0.2 * disc);
  EXPECT_GT(covered_count(pixels(scene, square_on, {.grow_points = true}, {800, 800})), 0.7 * disc);
}

TEST_P(Strokes, ALineThroughTheNearPlaneIsCutAndNotMirrored) {
  const std::array<Vec3, 2> ends{{{0, -1, -4}, {0, -1, 9}}};
  const Samples samples = pixels(scene_of({.mesh = shapes::polyline(ends)}),
                                 {.eye = Vec3{0}, .target = -axis::z, .lens = Perspective{90}}, unlit, {41, 41});
  for (int row = 0; row < 41; ++row) EXPECT_EQ(samples.at({20, row}).color.a != 0, row >= 25) << row;
  EXPECT_EQ(covered_count(samples), 16);
}

TEST_P(Strokes, LinesBlendTheirColoursAtFullBrightness) {
  const MeshData line{
      .primitive = Primitive::lines, .positions = {{-1, 0, 0}, {1, 0, 0}}, .colors = {Color{0}, Color{0xff0000}}};
  const Sample middle = pixels(scene_of({.mesh = Mesh(line)}), square_on, aliased, {21, 21}).at({10, 10});
  EXPECT_NEAR(middle.color.r, srgb_of(0.5), 1);
  EXPECT_EQ(middle.brightness, 1);
}

TEST_P(Strokes, ABoxShowsItsEdgesButNotItsDiagonalsOrWhatItHides) {
  Scene scene = scene_of({.mesh = shapes::box({6, 4, 4})});
  scene.add({.mesh = shapes::box({2, 2, 2}), .position = {3, 0, -9}});
  EXPECT_EQ(sketch(scene, {9, 5}, {.faces = false}),
            ".#######.\n"
            ".#.....##\n"
            ".#.....##\n"
            ".#.....##\n"
            ".#######.");
  EXPECT_EQ(sketch(scene, {9, 5}, {.faces = false, .wire = {.hidden = true}}),
            ".#######.\n"
            ".#....###\n"
            ".#....###\n"
            ".#....###\n"
            ".#######.");
}

TEST_P(Strokes, ASmoothShapeShowsItsSilhouetteAlone) {
  const Samples samples =
      pixels(scene_of({.mesh = shapes::sphere({0.9F})}), {.eye = {1, 2, 3}, .lens = Orthographic{2}},
             {.faces = false, .antialias = false}, {100, 100});
  for (int i = 0; i < 100 * 100; ++i) {
    const Point point{i % 100, i / 100};
    if (samples.at(point).color.a == 0) continue;
    EXPECT_NEAR(std::hypot(point.x - 49.5, point.y - 49.5), 45, 1.2);
  }
  EXPECT_GE(covered_count(samples), 4 * std::sqrt(2) * 45 - 2);
}

TEST_P(Strokes, EdgesThatFaceTheEyeAreWholeAndThoseBehindAreGoneAtAnyDistance) {
  std::mt19937 random(2);
  const auto slant = [&] { return std::uniform_real_distribution<float>(0.35F, 1)(random); };
  const Scene cube = scene_of({.mesh = shapes::box(Vec3{2})});
  MeshData seen{.primitive = Primitive::lines};
  for (const std::uint32_t vertex : extract_edges(shapes::box().data()).features)
    seen.positions.push_back(shapes::box(Vec3{2}).data().positions[vertex]);
  for (std::size_t i = seen.positions.size(); i > 0; i -= 2) {
    const auto edge = seen.positions.begin() + static_cast<std::ptrdiff_t>(i) - 2;
    if (edge[0] == Vec3{-1} || edge[1] == Vec3{-1}) seen.positions.erase(edge, edge + 2);
  }
  for (const float distance : {8.0F, 100.0F, 3000.0F}) {
    const Camera camera{.eye = unit({slant(), slant(), slant()}) * distance, .lens = Perspective{230 / distance}};
    const Samples wire = pixels(cube, camera, {.faces = false, .antialias = false}, {120, 120});
    const Samples expected = pixels(scene_of({.mesh = Mesh(seen)}), camera, aliased, {120, 120});
    int missing = 0;
    for (int i = 0; i < 120 * 120; ++i) missing += expected.colors()[i].a > wire.colors()[i].a ? 1 : 0;
    EXPECT_LE(missing, 2) << distance;
    // A hidden edge may show for a sample or two where it leaves a corner.
    EXPECT_LE(covered_count(wire), covered_count(expected) + 9) << distance;
  }
}

}  // namespace
}  // namespace diorama::test
