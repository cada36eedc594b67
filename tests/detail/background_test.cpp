// How the command gives a scene its detail levels.

#include <diorama/geometry/detail.hpp>

#include "app/detail.hpp"
#include "support/drawing.hpp"

namespace diorama::test {
namespace {

Mesh large_mesh() { return shapes::torus({.segments = 400, .sides = 200}); }

TEST(SceneDetail, GoesToLargeUndeformedMeshesAndIsShared) {
  const Mesh large = large_mesh();
  Scene scene;
  const Node first = scene.add({.mesh = large});
  const Node hidden = scene.add({.mesh = large, .visible = false});
  const Node moving = scene.add({.mesh = shapes::sphere({1, 90, 90}), .positions = Array<Vec3>(1)});
  const Node small = scene.add({.mesh = shapes::box()});
  app::add_detail_levels(scene);
  EXPECT_TRUE(has_detail_levels(first.get()->mesh) && has_detail_levels(hidden.get()->mesh));
  EXPECT_EQ(&first.get()->mesh.data(), &large.data());
  EXPECT_FALSE(has_detail_levels(moving.get()->mesh) || has_detail_levels(small.get()->mesh));
}

TEST(SceneDetail, ASmallSceneIsLeftAlone) {
  Scene scene = scene_of({.mesh = shapes::torus_knot()});
  const auto revision = scene.revision();
  app::add_detail_levels(scene);
  EXPECT_FALSE(app::DetailBuilder(scene).poll(scene));
  EXPECT_EQ(scene.revision(), revision);
}

TEST(SceneDetail, ArrivesWhileFramesAreDrawnAndSparesNodesThatChanged) {
  const Mesh large = large_mesh();
  Scene scene;
  const Node kept = scene.add({.mesh = large});
  Node replaced = scene.add({.mesh = large});
  Node removed = scene.add({.mesh = large});
  const Samples expected = pixels(scene_of({.mesh = large}), {}, aliased, {40, 40});
  ASSERT_GT(covered_count(expected), 100);
  app::DetailBuilder builder(scene);
  must(replaced.set_mesh(shapes::box()));
  must(replaced.set_visible(false));
  must(removed.remove());
  // Only poll changes the scene, so the first frame has no levels however soon the worker finishes.
  do {
    ASSERT_FALSE(has_detail_levels(kept.get()->mesh));
    ASSERT_TRUE(same(pixels(scene, {}, aliased, {40, 40}), expected));
  } while (builder.poll(scene));
  EXPECT_TRUE(has_detail_levels(kept.get()->mesh));
  EXPECT_EQ(replaced.get()->mesh.data().primitive_count(), 12);
  EXPECT_TRUE(same(pixels(scene, {}, aliased, {40, 40}), expected));
  const auto revision = scene.revision();
  EXPECT_FALSE(builder.poll(scene));
  EXPECT_EQ(scene.revision(), revision);
}

TEST(SceneDetail, DestroyingTheBuilderCancelsItsWork) {
  const Mesh mesh = shapes::torus({.segments = 1000, .sides = 200});
  const Scene scene = scene_of({.mesh = mesh});
  // CPU time, unlike wall time, does not depend on the machine's load.
  const auto measure_cpu_time = [](const auto& job) {
    const std::clock_t start = std::clock();
    job();
    return std::clock() - start;
  };
  const std::clock_t completed = measure_cpu_time([&] { ASSERT_TRUE(has_detail_levels(with_detail_levels(mesh))); });
  const std::clock_t cancelled = measure_cpu_time([&] { const app::DetailBuilder builder(scene); });
  EXPECT_LT(cancelled, completed / 2);
}

TEST(SceneDetail, StopRequestLeavesTheMeshWithoutLevels) {
  const std::stop_source stop;
  stop.request_stop();
  EXPECT_FALSE(has_detail_levels(with_detail_levels(large_mesh(), stop.get_token())));
}

}  // namespace
}  // namespace diorama::test
