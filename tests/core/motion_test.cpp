// Vertices that move, clips, and moves of the camera.

#include "support/drawing.hpp"

namespace diorama::test {
namespace {

/// Expects the two to cover the same samples in nearly the same colours.
void expect_alike(const Scene& moved, const MeshData& expected) {
  const Image a = pixels(moved, {}, aliased, {60, 60}).to_image();
  const Image b = pixels(scene_of({.mesh = Mesh(expected)}), {}, aliased, {60, 60}).to_image();
  int different = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i)
    different += testing::Value(a.pixels[i], IsCloseTo(b.pixels[i], 1)) ? 0 : 1;
  EXPECT_LE(different, 1);
  EXPECT_GT(std::ranges::count_if(a.pixels, [](Color pixel) { return pixel.a != 0; }), 100);
}

TEST(Deforming, NewVerticesMayLeaveTheOldBounds) {
  MeshData data = shapes::sphere({0.7F}).data();
  MeshData far = data;
  for (Vec3& position : far.positions) position.x += 100;
  Scene scene;
  Node node = scene.add({.mesh = Mesh(far)});
  must(node.set_vertices(data.positions, data.normals));
  expect_alike(scene, data);
  must(node.set_vertices(data.positions));
  data.normals.clear();
  expect_alike(scene, data);
}

TEST(Deforming, MorphTargetsAddByWeightAndThenTheSkinBlendsItsJoints) {
  MeshData data = shapes::cylinder({0.4F, 1.5F}).data();
  MeshData expected = data;
  data.morph_targets.resize(2);
  const Quat bend = glm::angleAxis(0.8F, axis::z);
  for (std::size_t i = 0; i < data.positions.size(); ++i) {
    const float upper = data.positions[i].y > 0 ? 0.75F : 0;
    data.morph_targets[1].positions.push_back(data.positions[i]);
    data.skin.push_back({{0, 1, 0, 0}, {1 - upper, upper, 0, 0}});
    const Vec3 grown = data.positions[i] * 1.25F;
    expected.positions[i] = glm::mix(grown, bend * (grown - axis::y) + axis::y, upper);
    expected.normals[i] = glm::mix(data.normals[i], bend * data.normals[i], upper);
  }
  Scene scene;
  Node root = scene.add();
  const Node elbow = root.add({.position = axis::y, .rotation = bend});
  const std::vector<Joint> skin{{root.id()}, {elbow.id(), NodeData{.position = -axis::y}.parent_from_node()}};
  scene.add({.mesh = Mesh(data), .position = Vec3{50}, .skin = skin, .morph_weights = {9, 0.25F}});
  expect_alike(scene, expected);

  Scene other = scene_of({});
  other.adopt(std::move(scene));
  expect_alike(other, expected);
}

TEST(Clips, InterpolateAsGltfSays) {
  Scene scene;
  const Node node = scene.add();
  const auto x_at = [&](Interpolation interpolation, std::vector<float> values, double time) {
    must(Clip{"", {{node.id(), Property::position, interpolation, {1, 3}, std::move(values)}}}.apply(scene, time));
    return node.get()->position.x;
  };
  const std::vector<float> line{2, 0, 0, 6, 0, 0};
  EXPECT_EQ(x_at(Interpolation::linear, line, 1.5), 3);
  EXPECT_EQ(x_at(Interpolation::linear, line, -5), 2);
  EXPECT_EQ(x_at(Interpolation::linear, line, 9), 6);
  EXPECT_EQ(x_at(Interpolation::step, line, 2.9), 2);
  // The values and slopes of t^3 at 1 and 3, which a cubic spline must reproduce.
  EXPECT_FLOAT_EQ(x_at(Interpolation::cubic, {0, 0, 0, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 0, 0, 0, 0, 0}, 2.5), 15.625);
}

TEST(Clips, TurnTheShortWayAndLoop) {
  Scene scene;
  const Node node = scene.add();
  const Quat end = -glm::angleAxis(2.0F, axis::z);
  const Clip clip{
      "wave",
      {{node.id(), Property::rotation, Interpolation::linear, {0, 2}, {0, 0, 0, 1, end.x, end.y, end.z, end.w}},
       {node.id(), Property::morph_weights, Interpolation::linear, {0, 1}, {0, 1, 1, 0}}}};
  must(clip.apply_looped(scene, 4.5));
  EXPECT_LT(glm::distance(node.get()->rotation * axis::x, {std::cos(0.5F), std::sin(0.5F), 0}), 1e-5);
  EXPECT_THAT(node.get()->morph_weights, testing::ElementsAre(0.5F, 0.5F));
}

TEST(Orbiting, TurnsZoomsAndPansAboutTheTarget) {
  Camera camera{.eye = {1, 0, 4}, .target = {1, 0, 0}, .lens = Perspective{90}};
  orbit(camera, pi / 2);
  EXPECT_LT(glm::distance(camera.eye, {5, 0, 0}), 1e-5);
  zoom(camera, 2);
  EXPECT_NEAR(view_height(camera), 4, 1e-5);
  pan(camera, {0.5F, 0.25F});
  EXPECT_LT(glm::distance(camera.target, {1, 1, -2}), 1e-5);
  orbit(camera, 0, 99);
  EXPECT_NEAR(camera.eye.y, 3, 1e-4);
  orbit(camera, 0, -pi / 2);
  EXPECT_NEAR(camera.eye.x, 3, 1e-3);
}

TEST(Orbiting, NoAmountOfZoomMakesACameraInvalid) {
  for (const float factor : {10.0F, 0.1F}) {
    Camera camera{.eye = {100, 0, 4}, .target = {100, 0, 0}};
    for (int i = 0; i < 99; ++i) zoom(camera, factor);
    EXPECT_TRUE(camera.validate());
  }
}

}  // namespace
}  // namespace diorama::test
