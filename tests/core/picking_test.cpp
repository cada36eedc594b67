#include "support/drawing.hpp"

namespace diorama::test {
namespace {

SUITE_ON_EACH_TARGET(Picking);

/// Under `square_on`, the middle of cell (x, y) is at ((x - 10) / 10.5, (10 - y) / 10.5).
const RenderOptions grid{.size = {21, 21}, .cell_aspect = 1, .mode = Mode::fixed, .antialias = false};

TEST_P(Picking, GivesTheNearestNodeAndThePointOnIt) {
  Scene scene;
  const Node wall = scene.add({.mesh = shapes::plane({Vec2{1.5F}, 30, 30})});
  const Node ball = scene.add({.mesh = shapes::sphere({0.4F, 128, 64}), .position = {0, 0, 1}});
  Renderer renderer;

  const Fragment on_ball = must(renderer.pick(scene, square_on, grid, {12, 10})).value();
  const float x = 2 / 10.5F, z = std::sqrt(0.16F - x * x);
  EXPECT_EQ(on_ball.node, ball.id());
  EXPECT_LT(glm::distance(on_ball.point, {x, 0, 1 + z}), 1e-3);
  EXPECT_LT(glm::distance(on_ball.normal, Vec3{x, 0, z} / 0.4F), 1e-3);
  EXPECT_NEAR(on_ball.depth, 4 - z, 1e-3);

  const Fragment on_wall = must(renderer.pick(scene, square_on, grid, {16, 5})).value();
  EXPECT_EQ(on_wall.node, wall.id());
  EXPECT_LT(glm::distance(on_wall.uv, Vec2{6, 5} / 10.5F / 1.5F + 0.5F), 1e-4);
  const auto triangle = extract_triangles(wall.get()->mesh.data()).at(on_wall.primitive.value());
  for (const Vec3& corner : triangle) EXPECT_LT(glm::distance(corner, on_wall.point), 0.071);

  EXPECT_FALSE(must(renderer.pick(scene, square_on, grid, {0, 0})));
  EXPECT_FALSE(must(renderer.pick(scene, square_on, grid, {-1, 99})));
}

TEST_P(Picking, AgreesWithThePictureAndNamesTheInstance) {
  const std::vector<Instance> pair{{NodeData{.position = -axis::x}.parent_from_node()},
                                   {NodeData{.position = axis::x}.parent_from_node()}};
  const Scene scene = scene_of({.mesh = shapes::torus({0.6F, 0.2F}), .look = {.opacity = 0.9F}, .instances = pair});
  const Camera camera{.eye = {0, 3, 3}};
  const RenderOptions options{.size = {30, 9}, .mode = Mode::braille, .antialias = false};
  Renderer renderer;
  const Frame& frame = must(renderer.render(scene, camera, options))->frame();
  for (int i = 0; i < 30 * 9; ++i) {
    const auto fragment = must(renderer.pick(scene, camera, options, {i % 30, i / 30}));
    ASSERT_EQ(fragment.has_value(), frame.at({i % 30, i / 30}).glyph != U' ');
    if (!fragment) continue;
    EXPECT_EQ(fragment->instance, i % 30 / 15);
  }
}

}  // namespace
}  // namespace diorama::test
