#include <random>

#include "support/drawing.hpp"

namespace diorama::test {
namespace {

SUITE_ON_EACH_TARGET(SectionPlane);

RenderOptions cut_by(Plane plane, RenderOptions options = unlit) {
  options.section = plane;
  return options;
}

/// The rightmost column that is covered; -1 if none is.
int last_column(const Samples& samples) {
  int last = -1;
  for (int y = 0; y < samples.size().height; ++y) {
    for (int x = 0; x < samples.size().width; ++x) last = samples.at({x, y}).color.a != 0 ? std::max(last, x) : last;
  }
  return last;
}

TEST_P(SectionPlane, CutsAFloorThatReachesBehindTheEyeWhereRaysSay) {
  std::mt19937 random(1);
  const auto any = [&] { return std::uniform_real_distribution<float>(-1, 1)(random); };
  const Camera camera{.eye = Vec3{0}, .target = -axis::z, .lens = Perspective{90}};
  for (int trial = 0; trial < 12; ++trial) {
    const int squares = std::array{1, 7, 90}[trial % 3];
    const Scene scene = scene_of({.mesh = shapes::plane({Vec2{10}, squares, squares}),
                                  .position = -axis::y,
                                  .rotation = glm::angleAxis(-pi / 2, axis::x),
                                  .scale = Vec3{4}});
    const Plane plane{{any(), any(), any()}, any()};
    const Samples samples = pixels(scene, camera, cut_by(plane), {160, 160});
    for (int y = 90; y < 160; y += 3) {
      for (int x = 0; x < 160; ++x) {
        const Vec3 ray{(static_cast<float>(x) - 79.5F) / 80, (79.5F - static_cast<float>(y)) / 80, -1};
        const float height = glm::dot(plane.normal, ray / -ray.y) - plane.offset;
        if (std::abs(height) < 0.01F) continue;
        ASSERT_EQ(samples.at({x, y}).color.a != 0, height < 0) << "trial " << trial << " at " << x << "," << y;
      }
    }
  }
}

TEST_P(SectionPlane, TwoHalvesCoverEachSampleOnce) {
  const Scene scene = scene_of({.mesh = shapes::plane({Vec2{1.7F}, 23, 17}), .look = {.opacity = 0.5F}});
  const Plane plane{{0.3F, 1, 0.2F}, 0.11F};
  const Samples one = pixels(scene, square_on, cut_by(plane), {200, 200});
  const Samples other = pixels(scene, square_on, cut_by({-plane.normal, -plane.offset}), {200, 200});
  EXPECT_NEAR(covered_count(one) + covered_count(other), 170 * 170, 2);
  EXPECT_EQ(std::ranges::count_if(one.colors(), [](Color color) { return color.a == 128; }), covered_count(one));
}

TEST_P(SectionPlane, CutsLinesPointsAndWire) {
  const Plane plane{axis::x * 2.0F, 0.5F};  // x = 0.25 is the left side of column 50.
  MeshData dots{.primitive = Primitive::points};
  for (int i = 0; i < 900; ++i) dots.positions.emplace_back(static_cast<float>(i) / 500 - 0.901F, 0.1F, 0);
  const RenderOptions wire{.faces = false, .antialias = false};
  const auto last = [&](const Mesh& mesh, const RenderOptions& options) {
    return last_column(pixels(scene_of({.mesh = mesh}), square_on, cut_by(plane, options), {80, 80}));
  };
  EXPECT_EQ(last(Mesh(dots), unlit), 49);
  EXPECT_NEAR(last(shapes::ellipse(Vec2{0.9F}, 5), unlit), 49.5, 0.5);
  EXPECT_NEAR(last(shapes::box(), wire), 49.5, 0.5);
  EXPECT_NEAR(last(shapes::sphere({0.9F, 47, 23}), wire), 49.5, 0.5);
}

TEST_P(SectionPlane, KeepsAFaceThatLiesInIt) {
  const Quat turn = glm::angleAxis(0.7F, unit({1, 2, 3}));
  const Scene scene =
      scene_of({.mesh = shapes::plane({Vec2{1}, 9, 9}), .position = turn * axis::z * 0.3F, .rotation = turn});
  const Samples whole = pixels(scene, square_on, unlit, {64, 64});
  EXPECT_TRUE(same(pixels(scene, square_on, cut_by({turn * axis::z, 0.3F}), {64, 64}), whole));
  EXPECT_EQ(covered_count(pixels(scene, square_on, cut_by({turn * axis::z, 0.2999F}), {64, 64})), 0);
}

TEST_P(SectionPlane, PickingSeesInsideAndANodeCanStayWhole) {
  Scene scene;
  Node ball = scene.add({.mesh = shapes::sphere({0.9F})});
  const RenderOptions options = cut_by({axis::z, 0}, {.size = {21, 21}, .cell_aspect = 1});
  Renderer renderer;
  EXPECT_NEAR(must(renderer.pick(scene, square_on, options, {10, 10})).value().point.z, -0.9, 0.01);
  must(ball.edit([](NodeData& data) { data.sectioned = false; }));
  EXPECT_NEAR(must(renderer.pick(scene, square_on, options, {10, 10})).value().point.z, 0.9, 0.01);
}

TEST(SectionOptions, NeedADirectionAndAPlace) {
  for (const Plane plane : {Plane{Vec3{0}, 0}, Plane{axis::x, NAN}})
    EXPECT_THAT(render_to_frame({}, square_on, cut_by(plane)), Fails(ErrorKind::invalid_options, "section"));
}

}  // namespace
}  // namespace diorama::test
