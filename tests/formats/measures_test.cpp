#include <glm/gtc/matrix_transform.hpp>
#include <random>

#include "support.hpp"

namespace diorama::test {
namespace {

MeshData flipped(MeshData mesh, double share, unsigned seed = 1) {
  std::mt19937 random(seed);
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
    if (std::bernoulli_distribution(share)(random)) std::swap(mesh.indices[i], mesh.indices[i + 1]);
  }
  return mesh;
}

Measures measure_nodes(std::initializer_list<NodeData> nodes) {
  Scene scene;
  for (const NodeData& node : nodes) scene.add(node);
  return measure(scene);
}

TEST(Measures, ATorusAgreesWithCalculusHoweverItIsWound) {
  for (unsigned seed = 0; seed < 6; ++seed) {
    const Measures torus = measure(Mesh(flipped(torus_mesh(120, 80), seed / 5.0, seed)));
    EXPECT_NEAR(torus.area, 4 * pi * pi * 3, 0.2);
    EXPECT_NEAR(torus.volume.value_or(0), 2 * pi * pi * 3, 0.2);
  }
}

TEST(Measures, CountOpenAndNonManifoldEdges) {
  MeshData open = box_mesh();
  open.indices.resize(30);
  const Measures lidless = measure(Mesh(open));
  EXPECT_EQ(lidless.open_edges, 4U);
  EXPECT_FALSE(lidless.watertight() || lidless.volume);

  const Mesh box(box_mesh());
  const Measures touching = measure_nodes({{.mesh = box}, {.mesh = box, .position = {2, 3, 0}}});
  EXPECT_EQ(touching.non_manifold_edges, 1U);
  EXPECT_EQ(touching.open_edges, 0U);
}

TEST(Measures, DegenerateTrianglesCountButOpenNothing) {
  MeshData mesh = box_mesh();
  mesh.indices.insert(mesh.indices.end(), {0, 0, 7});
  const Measures measures = measure(Mesh(mesh));
  EXPECT_EQ(measures.triangles, 13U);
  EXPECT_DOUBLE_EQ(measures.volume.value_or(0), 24);
}

TEST(Measures, MirroredAndInstancedSolidsAdd) {
  const Mesh box(box_mesh());
  const std::vector<Instance> row{{glm::translate(Mat4{1}, {0, 10, 0})}, {glm::translate(Mat4{1}, {0, 20, 0})}};
  const Measures measures = measure_nodes({{.mesh = box, .position = {-1, 0, 0}, .scale = {-2, 1, 1}},
                                           {.mesh = box, .instances = row},
                                           {.mesh = box, .visible = false}});
  EXPECT_DOUBLE_EQ(measures.volume.value_or(0), 48 + 24 + 24);
  EXPECT_EQ(measures.bounds.min, glm::dvec3(-5, 0, 0));
  EXPECT_EQ(measures.bounds.max, glm::dvec3(2, 23, 4));
}

TEST(Measures, CavitiesAreTakenOffButSolidsInsideOutAreNot) {
  for (const double share : {1.0, 0.5}) {
    const Mesh odd(flipped(box_mesh(), share));
    const auto with = [&](const MeshData& outer, Vec3 position) {
      return measure_nodes({{.mesh = Mesh(outer)}, {.mesh = odd, .position = position, .scale = Vec3(0.25)}})
          .volume.value_or(0);
    };
    EXPECT_NEAR(with(box_mesh(), Vec3(1)), 24 - 0.375, 1e-9);
    EXPECT_NEAR(with(box_mesh(), Vec3(9)), 24 + 0.375, 1e-9);
    const MeshData torus = torus_mesh(30, 20);
    EXPECT_NEAR(with(torus, {0, 0, -0.5}), *measure(Mesh(torus)).volume + 0.375, 1e-9) << "in the hole";
  }
}

TEST(Measures, SixTurnedSquaresCloseACube) {
  const Mesh square(
      MeshData{.positions = {{-1, -1, 1}, {1, -1, 1}, {1, 1, 1}, {-1, 1, 1}}, .indices = {0, 1, 2, 0, 2, 3}});
  Scene scene;
  for (int quarters = 0; quarters < 4; ++quarters) scene.add({.mesh = square}).rotate(axis::y, quarters * pi / 2);
  for (const int sign : {-1, 1}) scene.add({.mesh = square}).rotate(axis::x, sign * pi / 2);
  EXPECT_NEAR(measure(scene).volume.value_or(0), 8, 1e-5);
}

TEST(Measures, AProjectivePlaneIsClosedButHasNoVolume) {
  const Measures measures = measure(Mesh(
      MeshData{.positions = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}},
               .indices = {0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5, 0, 5, 1, 1, 2, 4, 2, 3, 5, 3, 4, 1, 4, 5, 2, 5, 1, 3}}));
  EXPECT_TRUE(measures.watertight());
  EXPECT_FALSE(measures.volume);
}

}  // namespace
}  // namespace diorama::test
