// Volumes and caps of deeply nested shells.

#include <diorama/geometry/section.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <random>

#include "geometry/containment.hpp"
#include "geometry/regions.hpp"
#include "memory_cap.hpp"
#include "support.hpp"

namespace diorama::test {
namespace {

TEST(Nesting, TenThousandShellsAlternate) {
  const MeshData solid = box_mesh();
  MeshData cavity = solid;
  std::ranges::reverse(cavity.indices);
  std::vector<PlacedMesh> shells;
  double expected_volume = 0;
  double expected_area = 0;
  for (int size = 1; size <= 10'000; ++size) {
    const double sign = size % 2 == 0 ? 1 : -1;
    shells.push_back(
        {sign > 0 ? &solid : &cavity, glm::translate(glm::scale(glm::dmat4{1}, glm::dvec3(size)), {-1, -1.5, -2})});
    expected_volume += sign * 24 * size * size * size;
    expected_area += sign * 6 * size * size;
  }
  const MemoryCap cap;
  EXPECT_NEAR(measure(shells).volume.value_or(0) / expected_volume, 1, 1e-9);
  EXPECT_NEAR(measure(Slicer(shells).caps({axis::z, 0.25F})).area / expected_area, 1, 1e-4);
}

TEST(Nesting, ContainersMatchBruteForceWithFewTests) {
  std::mt19937 random(1);
  std::vector<Extent> boxes;
  std::vector<std::uint32_t> items;
  for (std::uint32_t i = 0; i < 500; ++i) {
    const glm::dvec3 center(random() % 100, random() % 100, random() % 100);
    boxes.push_back({center - (500.0 - i), center + (500.0 - i)});
    items.push_back(i);
  }
  const auto is_contained = [](std::uint32_t container, std::uint32_t item) { return (container + item) % 3 == 0; };
  std::size_t test_count = 0;
  const auto containers = find_containers(boxes, items, 2, [&](std::uint32_t container, auto tested, auto is_inside) {
    test_count += tested.size();
    for (std::size_t i = 0; i < tested.size(); ++i) is_inside[i] = is_contained(container, tested[i]);
  });
  EXPECT_LT(test_count, 10 * items.size());
  for (const std::uint32_t item : items) {
    std::vector<std::uint32_t> expected;
    for (std::uint32_t container = item; container-- > 0 && expected.size() < 2;) {
      Extent merged = boxes[container];
      merged.add(boxes[item]);
      if (merged.size() == boxes[container].size() && is_contained(container, item)) expected.push_back(container);
    }
    EXPECT_EQ(containers[item], expected);
  }
}

TEST(Nesting, OverlappingAnnuliKeepTheirOwnHoles) {
  // Every hole is inside every outline, so most holes are more than 16 levels away from their own.
  std::vector<PlaneLoop> loops;
  double expected_area = 0;
  for (std::uint32_t shell = 0; shell < 50; ++shell) {
    const auto inner = static_cast<float>(1 + shell);
    const float outer = 100 + inner;
    loops.push_back({{{outer, 0}, {0, outer}, {-outer, 0}, {0, -outer}}, true, shell});
    loops.push_back({{{inner, 0}, {0, -inner}, {-inner, 0}, {0, inner}}, true, shell});
    expected_area += 2 * (outer * outer - inner * inner);
  }
  MeshData triangles;
  for (const Vec2 corner : fill_loops(loops)) triangles.positions.emplace_back(corner, 0);
  EXPECT_NEAR(measure(Mesh(triangles)).area, expected_area, 1e-3);
}

TEST(Nesting, ACavityInTwoOverlappingSolidsIsSubtractedOnce) {
  const MeshData solid = box_mesh();
  MeshData cavity = solid;
  std::ranges::reverse(cavity.indices);
  const auto place = [](double offset, double scale) {
    return glm::scale(glm::translate(glm::dmat4{1}, glm::dvec3(offset)), glm::dvec3(scale));
  };
  const std::array<PlacedMesh, 3> shells{{{&solid, place(0, 4)}, {&solid, place(1, 4)}, {&cavity, place(2, 1)}}};
  EXPECT_NEAR(measure(shells).volume.value_or(0), 24 * (64 + 64 - 1), 1e-9);
}

}  // namespace
}  // namespace diorama::test
