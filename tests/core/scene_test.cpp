#include <glm/ext/matrix_clip_space.hpp>
#include <random>

#include "support/drawing.hpp"

namespace diorama::test {
namespace {

TEST(Nodes, TransformsNestAndVisibilityIsInherited) {
  Scene scene;
  Node parent = scene.add({.position = {1, 0, 0}, .rotation = glm::angleAxis(pi / 2, axis::z), .scale = Vec3{2}});
  Node child = parent.add({.name = "child", .mesh = shapes::box({1, 2, 3}), .position = {3, 0, 0}});
  EXPECT_LT(glm::distance(Vec3(must(child.world_from_node())[3]), {1, 6, 0}), 1e-5);
  EXPECT_LT(glm::distance(visible_bounds(scene).size(), {4, 2, 6}), 1e-5);
  EXPECT_EQ(scene.find("child"), child);

  const Camera camera = Camera::framing(scene);
  EXPECT_GT(covered_count(pixels(scene, camera, aliased, {9, 9})), 0);
  parent.set_visible(false);
  EXPECT_EQ(covered_count(pixels(scene, camera, aliased, {9, 9})), 0);
  must(child.set_parent({}));
  EXPECT_EQ(visible_bounds(scene).center(), (Vec3{3, 0, 0}));
  EXPECT_TRUE(parent.children().empty());
}

TEST(Nodes, AHandleGoesStaleAndNeverNamesAnother) {
  Scene scene;
  Node parent = scene.add();
  Node child = parent.add();
  must(parent.remove());
  const std::array others{scene.add(), scene.add()};
  EXPECT_FALSE(child || parent || child.add());
  EXPECT_THAT(child.set_position({}), Fails(ErrorKind::invalid_scene, "not in a scene"));
  EXPECT_TRUE(others[0] && others[1]);
}

TEST(Nodes, EveryChangeRaisesTheRevision) {
  Scene scene;
  Node node = scene.add();
  const std::vector<std::function<void()>> changes{[&] { node.rotate(axis::y, 1); },
                                                   [&] { node.edit([](NodeData&) {}); }, [&] { node.add(); },
                                                   [&] { node.set_parent({}); }, [&] { node.remove(); }};
  for (const auto& change : changes) {
    const auto before = scene.revision();
    change();
    EXPECT_GT(scene.revision(), before);
  }
}

TEST(Nodes, ADeepChainNeedsNoStack) {
  Scene scene;
  Node first = scene.add();
  Node last = first;
  for (int i = 0; i < 50'000; ++i) last = last.add({.position = axis::x});
  last.set_mesh(shapes::box());
  EXPECT_EQ(visible_bounds(scene).center().x, 50'000);
  EXPECT_TRUE(first.remove());
}

TEST(Instances, LookLikeSeparateNodes) {
  std::mt19937 random(5);
  const auto any = [&] { return std::uniform_real_distribution<float>(-1, 1)(random); };
  const Mesh mesh = shapes::icosahedron(0.2F);
  Scene nodes;
  std::vector<Instance> instances;
  for (std::uint32_t i = 0; i < 200; ++i) {
    const NodeData node{.mesh = mesh,
                        .color = Color{i * 0x010307 & 0xffffff},
                        .position = {any(), any(), any()},
                        .scale = {any(), 1, 1}};
    nodes.add(node);
    instances.push_back({node.parent_from_node(), *node.color});
  }
  NodeData all{.mesh = mesh, .color = Color{0xffffff}, .instances = instances};
  EXPECT_TRUE(same(pixels(nodes, {}, aliased, {90, 90}), pixels(scene_of(all), {}, aliased, {90, 90})));
  all.instances->clear();
  EXPECT_EQ(covered_count(pixels(scene_of(all), {}, aliased, {90, 90})), 0);
}

TEST(Cameras, AProjectionMatrixIsUsedAsItIs) {
  const Scene scene = scene_of({.mesh = shapes::sphere({0.5F})});
  const auto count = [&](const Lens& lens) {
    return covered_count(pixels(scene, {.lens = lens}, aliased, {200, 100}));
  };
  EXPECT_EQ(count(Projection{glm::perspective(0.5F, 2.0F, 0.1F, 9.0F)}), count(Perspective{glm::degrees(0.5F)}));
  EXPECT_NEAR(count(Projection{glm::ortho(-1.0F, 1.0F, -1.0F, 1.0F, 1.0F, 9.0F)}), pi * 50 * 25, 30);
  EXPECT_EQ(count(Projection{glm::perspective(0.5F, 2.0F, 0.1F, 4.0F)}), 0);
}

TEST(Cameras, LookingAlongUpKeepsXToTheRight) {
  for (const Vec3 up : {axis::y, axis::z}) {
    for (const float side : {1.0F, -1.0F}) EXPECT_EQ((Camera{.eye = up * side, .up = up}.view_from_world()[0].x), 1);
  }
}

TEST(Cameras, FramingKeepsTheSceneWholeThroughATurnAndWastesLittle) {
  const Scene scene = scene_of({.mesh = shapes::box({5, 1, 2}), .position = {70, 9, -3}});
  for (const Lens& lens : {Lens{Perspective{}}, Lens{Perspective{90}}, Lens{Orthographic{}}}) {
    for (const Size size : {Size{120, 40}, Size{40, 120}}) {
      Camera camera = Camera::framing(scene, {.lens = lens, .aspect = static_cast<float>(size.width) / size.height});
      double reach = 0;
      for (int step = 0; step < 24; ++step, orbit(camera, pi / 12)) {
        const Image image = pixels(scene, camera, unlit, size).to_image();
        for (int i = 0; i < std::ssize(image.pixels); ++i) {
          const Point at{i % size.width, i / size.width};
          if (image.pixels[i].a != 0)
            reach = std::max(
                {reach, std::abs((2.0 * at.x + 1) / size.width - 1), std::abs((2.0 * at.y + 1) / size.height - 1)});
        }
      }
      EXPECT_THAT(reach, testing::AllOf(testing::Gt(0.85), testing::Lt(0.96)));
    }
  }
}

}  // namespace
}  // namespace diorama::test
