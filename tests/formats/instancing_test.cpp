// Measures, caps and flaws of scenes whose placements are too many to weld into one surface.

#include <diorama/geometry/section.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <random>

#include "memory_cap.hpp"
#include "support.hpp"

namespace diorama::test {
namespace {

/// 10,000 triangles. 1,000 placements of it would take 700 MB to weld.
const MeshData& get_torus() {
  static const MeshData torus = torus_mesh(100, 50);
  return torus;
}

glm::dmat4 get_row_transform(int index) { return glm::translate(glm::dmat4{1}, {30.0 * index, 0, 0}); }

std::vector<PlacedMesh> place_in_row(const MeshData& mesh, int count = 1000) {
  std::vector<PlacedMesh> placements;
  placements.reserve(count);
  for (int i = 0; i < count; ++i) placements.push_back({&mesh, get_row_transform(i)});
  return placements;
}

TEST(Instancing, MeasuresEqualTheSumOverPlacements) {
  std::mt19937 random(1);
  const auto get_number = [&] { return std::uniform_real_distribution(0.5, 2.0)(random); };
  std::vector<PlacedMesh> placements;
  Measures expected{.volume = 0};
  for (int i = 0; i < 6; ++i) {
    // Similarities, reflections and nonuniform scales.
    const glm::dvec3 scale =
        i % 2 == 0 ? glm::dvec3(get_number()) : glm::dvec3(get_number(), get_number(), get_number());
    const glm::dmat4 linear = glm::scale(glm::rotate(glm::dmat4{1}, get_number(), {1, 2, 3}), i < 3 ? scale : -scale);
    const Measures single = measure(std::array{PlacedMesh{&get_torus(), linear}});
    for (int copy = 0; copy < 20; ++copy) {
      const glm::dmat4 transform = get_row_transform(20 * i + copy);
      placements.push_back({&get_torus(), transform * linear});
      expected.area += single.area;
      *expected.volume += single.volume.value();
      expected.bounds.add({single.bounds.min + glm::dvec3(transform[3]), single.bounds.max + glm::dvec3(transform[3])});
    }
  }
  const Measures measures = measure(placements);
  EXPECT_NEAR(measures.area / expected.area, 1, 1e-9);
  EXPECT_NEAR(measures.volume.value_or(0) / *expected.volume, 1, 1e-9);
  EXPECT_LT(glm::distance(measures.bounds.min, expected.bounds.min), 1e-9);
  EXPECT_LT(glm::distance(measures.bounds.max, expected.bounds.max), 1e-9);
}

TEST(Instancing, MeshesWithOneTransformCloseEachOther) {
  MeshData first = get_torus();
  MeshData second = get_torus();
  first.indices.resize(3);
  second.indices.erase(second.indices.begin(), second.indices.begin() + 3);
  std::vector<PlacedMesh> placements = place_in_row(second);
  const MemoryCap cap;
  EXPECT_EQ(measure(placements).open_edges, 3000U);
  const Flaws flaws = find_flaws(placements);
  EXPECT_EQ(flaws.open.size(), 6000U);
  EXPECT_NEAR(std::ranges::max(flaws.open, {}, [](Vec3 end) { return end.x; }).x, 30 * 999 + 4, 1e-2);
  placements.append_range(place_in_row(first));
  EXPECT_NEAR(measure(placements).volume.value_or(0) / 1000, 2 * pi * pi * 3, 0.3);
}

TEST(Instancing, ALargeMeshWithDistinctCompanionsIsAnalysedOnce) {
  const std::vector<MeshData> boxes(1000, box_mesh());
  std::vector<PlacedMesh> placements = place_in_row(get_torus());
  for (int i = 0; i < 1000; ++i) placements.push_back({&boxes[i], get_row_transform(i)});
  const MemoryCap cap;
  EXPECT_NEAR(measure(Slicer(placements).caps({axis::x, 1})).area,
              12 + measure(Slicer(place_in_row(get_torus(), 1)).caps({axis::x, 1})).area, 0.05);
}

TEST(Instancing, InstancesCanBeCavities) {
  MeshData inverted = get_torus();
  std::ranges::reverse(inverted.indices);
  const MeshData box = box_mesh();
  std::vector<PlacedMesh> placements = place_in_row(inverted, 120);
  // A block of 3,000 x 12 x 4 that encloses the first 100.
  placements.push_back({&box, glm::scale(glm::translate(glm::dmat4{1}, {-15, -6, -2}), {1500, 4, 1})});
  const double torus_volume = measure(Mesh(get_torus())).volume.value();
  EXPECT_NEAR(measure(placements).volume.value_or(0), 3000 * 12 * 4 + (20 - 100) * torus_volume, 1e-3);
  const double annulus_area = 100 * std::sin(2 * pi / 100) / 2 * (4 * 4 - 2 * 2);
  EXPECT_NEAR(measure(Slicer(placements).caps({axis::z, 0})).area, 3000 * 12 + (20 - 100) * annulus_area, 0.5);
}

TEST(Instancing, CapsFollowReflectionsAndRotations) {
  std::vector<PlacedMesh> placements = place_in_row(get_torus());
  placements[7].world_from_mesh = glm::scale(glm::rotate(get_row_transform(7), 1.0, {0, 0, 1}), {-2, 2, 2});
  const MemoryCap cap;
  EXPECT_NEAR(measure(Slicer(placements).caps({axis::x, 30 * 7})).area, 2 * pi * 2 * 2, 0.15);
}

TEST(Instancing, SkinsInTheirBindPoseShareOneMesh) {
  MeshData data = get_torus();
  for (const Vec3& position : data.positions)
    data.skin.push_back({{0, 1}, position.z > 0 ? Vec4(0, 1, 0, 0) : Vec4(1, 0, 0, 0)});
  const Mesh mesh(std::move(data));
  Scene scene;
  Node tip;
  for (int i = 0; i < 1000; ++i) {
    Node root = scene.add({.position = {30 * i, 0, 0}});
    tip = root.add({.position = {0, 0, 1}});
    scene.add({.mesh = mesh, .skin = {{root.id()}, {tip.id(), glm::translate(Mat4{1}, {0, 0, -1})}}});
  }
  tip.set_position({0, 0, 6});
  const MemoryCap cap;
  const Measures measures = measure(PlacedMeshes(scene));
  EXPECT_NEAR(measures.bounds.max.x, 30 * 999 + 4, 1e-2);
  EXPECT_NEAR(measures.bounds.max.z, 6, 1e-2) << "the last skin is not in its bind pose";
  EXPECT_TRUE(measures.watertight());
}

TEST(Instancing, DistinctPosesAreMeasuredInBatches) {
  MeshData data = get_torus();
  data.morph_targets.push_back({data.positions});
  const Mesh mesh(std::move(data));
  Scene scene;
  double scale_sum = 0;
  for (int i = 0; i < 60; ++i) {
    const float weight = static_cast<float>(i) / 128;
    scene.add({.mesh = mesh, .position = {30 * i, 0, 0}, .morph_weights = {weight}});
    scale_sum += std::pow(1 + weight, 3);
  }
  const Measures measures = measure(scene);
  EXPECT_EQ(measures.triangles, 600'000U);
  EXPECT_NEAR(measures.volume.value_or(0) / scale_sum, measure(mesh).volume.value(), 1e-4);
}

}  // namespace
}  // namespace diorama::test
