#include "geometry/polygons.hpp"

#include <numeric>
#include <random>

#include "support.hpp"

namespace diorama::test {
namespace {

/// The triangles' areas add up to the shoelace formula's only if none overlaps another or lies outside.
void expect_covered(const std::vector<Vec2>& outline, const Mat3& tilt = Mat3{1}) {
  MeshData mesh;
  double shoelace = 0;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const glm::dvec2 a = outline[i];
    const glm::dvec2 b = outline[(i + 1) % outline.size()];
    shoelace += (a.x * b.y - a.y * b.x) / 2;
    mesh.positions.push_back(tilt * Vec3(outline[i], 0));
  }
  Faces faces{Array<std::uint32_t>(outline.size())};
  std::iota(faces.corners.begin(), faces.corners.end(), 0);
  faces.close(outline.size());
  mesh.indices = triangulate(faces, mesh.positions);
  const Measures measures = measure(Mesh(mesh));
  EXPECT_EQ(measures.triangles, outline.size() - 2);
  EXPECT_NEAR(measures.area / std::abs(shoelace), 1, 1e-5);
}

std::vector<Vec2> random_star(std::size_t corners, std::mt19937& random) {
  std::vector<Vec2> outline;
  for (std::size_t i = 0; i < corners; ++i) {
    const double angle = 2.0 * pi * static_cast<double>(i) / static_cast<double>(corners);
    outline.emplace_back(glm::dvec2(std::cos(angle), std::sin(angle)) *
                         std::uniform_real_distribution(0.1, 1.0)(random));
  }
  return outline;
}

TEST(Polygons, RandomStarsInAnyPlaneAreCovered) {
  std::mt19937 random(1);
  std::normal_distribution<float> normal;
  for (std::size_t trial = 0; trial < 300; ++trial) {
    const Quat tilt{normal(random), normal(random), normal(random), normal(random)};
    expect_covered(random_star(4 + trial % 40, random), glm::mat3_cast(glm::normalize(tilt)));
  }
}

TEST(Polygons, SkylinesWithStraightRunsAndRepeatedCornersAreCovered) {
  std::mt19937 random(2);
  for (int trial = 0; trial < 500; ++trial) {
    std::vector<Vec2> outline{{2 + trial % 9, 0}, {0, 0}};
    for (int x = 0; x < 2 + trial % 9; ++x) {
      const auto height = 1 + random() % 3;
      outline.insert(outline.end(), {{x, height}, {x + 1, height}});
    }
    std::ranges::rotate(outline, outline.begin() + trial % std::ssize(outline));
    expect_covered(outline);
  }
}

TEST(Polygons, AHoleOnABridgeStaysOpen) {
  std::vector<Vec2> outline{{0, 0}, {4, 0}, {4, 4}, {0, 4}, {0, 0}, {1, 1}, {1, 3}, {3, 3}, {3, 1}, {1, 1}};
  for (std::size_t start = 0; start < outline.size(); ++start) {
    std::ranges::rotate(outline, outline.begin() + 1);
    expect_covered(outline);
  }
}

TEST(Polygons, AHugeOneIsCovered) {
  std::mt19937 random(3);
  expect_covered(random_star(20'000, random));
}

TEST(Polygons, ACleanOutlineKeepsAllItsEdges) {
  const Model model = loaded("v 0 0 0\nv 1 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\nv 0 1 0\nf 1 2 3 4 5 6\n", "a.obj");
  EXPECT_EQ(measure(model).open_edges, 6U);
}

TEST(Polygons, OneThatCrossesItselfStillGivesItsTriangles) {
  EXPECT_EQ(measure(loaded("v 0 0 0\nv 1 1 0\nv 1 0 0\nv 0 1 0\nv 5 5 0\nf 1 2 3 4 5 1 3\n", "a.obj")).triangles, 5U);
}

}  // namespace
}  // namespace diorama::test
