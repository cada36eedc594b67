// Caps are checked against areas from geometry, and against counting a ray's crossings.

#include <rapidcheck.h>

#include <diorama/geometry/section.hpp>
#include <diorama/scene/measures.hpp>
#include <random>

#include "support/drawing.hpp"

namespace diorama::test {
namespace {

Mesh flipped(const Mesh& mesh, double share = 1) {
  MeshData data = mesh.data();
  std::mt19937 random(1);
  for (std::size_t i = 0; i < data.indices.size(); i += 3) {
    if (std::bernoulli_distribution(share)(random)) std::swap(data.indices[i], data.indices[i + 1]);
  }
  return Mesh(data);
}

Mesh caps_of(const std::vector<NodeData>& nodes, const Plane& plane) {
  Scene scene;
  for (const NodeData& node : nodes) scene.add(node);
  return Slicer(PlacedMeshes(scene)).caps(plane);
}

double cap_area(const std::vector<NodeData>& nodes, const Plane& plane = {axis::y, 0}) {
  return measure(caps_of(nodes, plane)).area;
}

/// How many of the triangles, seen along y, cover a point.
int layers_at(const std::vector<std::array<Vec3, 3>>& triangles, Vec3 point) {
  return static_cast<int>(std::ranges::count_if(triangles, [&](const auto& corners) {
    const auto side = [&](int i) {
      return glm::cross(glm::dvec3(corners[i] - point), glm::dvec3(corners[(i + 1) % 3] - point)).y > 0;
    };
    return side(0) && side(1) && side(2);
  }));
}

const Mesh cube = shapes::box();
const Mesh cavity = flipped(cube);

TEST(Section, ACubeGivesItsSquareAndItsHexagon) {
  EXPECT_NEAR(cap_area({{.mesh = cube}}), 1, 1e-6);
  EXPECT_NEAR(cap_area({{.mesh = cube}}, {Vec3{2}, 0}), 3 * std::sqrt(3) / 4, 1e-6);
  // Through three corners.
  EXPECT_NEAR(cap_area({{.mesh = cube}}, {Vec3{1}, 0.5F}), std::sqrt(3) / 2, 1e-6);
}

TEST(Section, WhatLiesOnThePlaneIsKept) {
  EXPECT_EQ(cap_area({{.mesh = cube}}, {axis::y, 0.5F}), 0);
  EXPECT_NEAR(cap_area({{.mesh = cube}}, {axis::y, -0.5F}), 1, 1e-6);
  EXPECT_NEAR(cap_area({{.mesh = shapes::octahedron()}}), 2, 1e-6);
  EXPECT_EQ(cap_area({{.mesh = shapes::octahedron()}}, {axis::y, -1}), 0);
}

TEST(Section, ATorusGivesARingOrTwoDiscsHoweverItIsWound) {
  for (const double share : {0.0, 0.5, 1.0}) {
    const Mesh torus = flipped(shapes::torus({.radius = 2, .tube = 0.5F, .segments = 200, .sides = 100}), share);
    EXPECT_NEAR(cap_area({{.mesh = torus}}), pi * (2.5 * 2.5 - 1.5 * 1.5), 0.01);
    EXPECT_NEAR(cap_area({{.mesh = torus}}, {axis::x, 0}), 2 * pi * 0.25, 0.01);
  }
}

TEST(Section, CavitiesAndIslandsAlternate) {
  std::vector<NodeData> nodes;
  for (int side = 5; side > 0; --side) nodes.push_back({.mesh = side % 2 == 1 ? cube : cavity, .scale = Vec3(side)});
  EXPECT_NEAR(cap_area(nodes), 25 - 16 + 9 - 4 + 1, 1e-5);
}

TEST(Section, SolidsThatTouchOrAreMirroredAreAllCapped) {
  EXPECT_NEAR(cap_area({{.mesh = cube},
                        {.mesh = cube, .position = {1, 0, 0}},
                        {.mesh = cube, .position = {2, 0, 1}, .scale = {-1, 1, 1}},
                        {.mesh = cavity, .position = {9, 0, 0}}}),
              4, 1e-5);
  // A pin that fills its hole exactly.
  EXPECT_NEAR(cap_area({{.mesh = cube, .scale = Vec3{3}}, {.mesh = cavity}, {.mesh = cube}}), 9, 1e-5);
}

TEST(Section, AnOpenSurfaceHasNoCap) {
  const NodeData tube{.mesh = shapes::cylinder({.capped = false})};
  EXPECT_TRUE(caps_of({tube}, {axis::y, 0}).empty());
  EXPECT_NEAR(cap_area({tube, {.mesh = cube}}), 1, 1e-6);
}

TEST(Section, CracksAndPinholesLeaveASolidCapped) {
  // One triangle of the front is split, and its neighbours are not.
  std::vector<std::array<Vec3, 3>> triangles = extract_triangles(cube.data());
  const auto [a, b, c] = triangles[0];
  const Vec3 ab = glm::mix(a, b, 0.3F), bc = glm::mix(b, c, 0.3F), ca = glm::mix(c, a, 0.3F);
  triangles[0] = {ab, bc, ca};
  triangles.insert(triangles.end(), {{a, ab, ca}, {b, bc, ab}, {c, ca, bc}});
  MeshData cracked;
  for (const auto& corners : triangles)
    cracked.positions.insert(cracked.positions.end(), corners.begin(), corners.end());
  ASSERT_EQ(measure(Mesh(cracked)).open_edges, 9U);
  EXPECT_NEAR(cap_area({{.mesh = Mesh(cracked)}}, {Vec3{1}, 0}), 3 * std::sqrt(3) / 4, 1e-5);

  MeshData pricked = shapes::sphere({.segments = 100, .rings = 50}).data();
  pricked.faces = {};
  const auto hole = pricked.indices.begin() + 150;
  const float y = (pricked.positions[hole[0]].y + pricked.positions[hole[1]].y + pricked.positions[hole[2]].y) / 3;
  ASSERT_LT(std::abs(y), 0.5F);
  pricked.indices.erase(hole, hole + 3);
  EXPECT_NEAR(cap_area({{.mesh = Mesh(pricked)}}, {axis::y, y}), pi * (1 - y * y), 0.01);
}

TEST(Section, MeshesThatCloseOneAnotherAreOneSolid) {
  MeshData first = cube.data(), second = cube.data();
  first.indices.resize(12);
  second.indices.erase(second.indices.begin(), second.indices.begin() + 12);
  first.faces = second.faces = {};
  EXPECT_NEAR(cap_area({{.mesh = Mesh(first)}, {.mesh = Mesh(second)}}), 1, 1e-6);
}

TEST(Section, ThousandsOfHolesInRowsStayOpen) {
  const Mesh bore = flipped(shapes::prism({.radius = 0.4F, .height = 0.5F, .sides = 8}));
  std::vector<NodeData> nodes{{.mesh = cube, .scale = {60, 1, 60}}};
  for (int i = 0; i < 2500; ++i) nodes.push_back({.mesh = bore, .position = Vec3(i / 50 - 25, 0, i % 50 - 25)});
  EXPECT_NEAR(cap_area(nodes), 3600 - 2500 * 2 * std::sqrt(2) * 0.16, 0.01);
}

TEST(Section, ParallelCutsAddUpToTheVolume) {
  EXPECT_TRUE(rc::check([](unsigned seed) {
    std::mt19937 random(seed);
    const auto any = [&] { return std::normal_distribution<float>()(random); };
    const Mesh knot = shapes::torus_knot({.tube = 0.2F, .segments = 40, .sides = 5});
    const Vec3 normal = unit({any(), any(), any()});
    Slicer slicer(std::array{PlacedMesh{&knot.data()}});
    double volume = 0;
    for (int i = -100; i < 100; ++i) volume += measure(slicer.caps({normal, i * 0.02F})).area * 0.02;
    RC_ASSERT(std::abs(volume / *measure(knot).volume - 1) < 0.005);
  }));
}

TEST(Section, CapsCoverJustTheVoxelsThatAreSet) {
  EXPECT_TRUE(rc::check([](unsigned seed) {
    std::mt19937 random(seed);
    std::vector<NodeData> nodes;
    std::array<bool, 64> set{};
    const auto middle = [](int i) { return Vec3(i / 8, 0, i % 8); };
    for (int i = 0; i < 64; ++i) {
      set.at(i) = random() % 4 != 0;
      if (set.at(i)) nodes.push_back({.mesh = cube, .position = middle(i)});
    }
    std::ranges::shuffle(nodes, random);
    const auto caps = extract_triangles(caps_of(nodes, {axis::y, 0.1F}).data());
    for (int i = 0; i < 64; ++i) {
      for (const Vec3 off : {Vec3{0.13F, 0, 0.37F}, Vec3{-0.41F, 0, -0.19F}})
        RC_ASSERT((layers_at(caps, middle(i) + off) > 0) == set.at(i));
    }
  }));
}

TEST(Section, CapsCoverOverlappingRingsAndNotTheirHoles) {
  EXPECT_TRUE(rc::check([](unsigned seed) {
    std::mt19937 random(seed);
    const auto any = [&] { return std::uniform_real_distribution<float>(-2, 2)(random); };
    const Mesh ring = shapes::torus({.radius = 1, .tube = 0.3F, .segments = 48, .sides = 4});
    std::vector<NodeData> nodes(6, {.mesh = ring});
    for (NodeData& node : nodes) node = {.mesh = ring, .position = {any(), 0, any()}, .scale = Vec3{1.2F + any() / 2}};
    const auto caps = extract_triangles(caps_of(nodes, {axis::y, 0}).data());
    for (int i = 0; i < 50; ++i) {
      const Vec3 point{any(), 0, any()};
      float depth = -1;
      for (const NodeData& node : nodes)
        depth = std::max(depth, 0.3F - std::abs(glm::distance(point, node.position) / node.scale.x - 1));
      if (std::abs(depth) > 0.01F) RC_ASSERT((layers_at(caps, point) > 0) == (depth > 0));
    }
  }));
}

TEST(Section, NonsenseGivesNoCaps) {
  for (const Plane& plane : {Plane{Vec3{0}, 0}, Plane{Vec3{NAN}, 0}, Plane{axis::y, NAN}, Plane{axis::y, INFINITY}}) {
    EXPECT_TRUE(caps_of({{.mesh = cube}}, plane).empty());
  }
  EXPECT_TRUE(caps_of({{.mesh = cube, .scale = Vec3{NAN}}}, {}).empty());
  EXPECT_TRUE(caps_of({{.mesh = shapes::ellipse()}}, {}).empty());
}

TEST(Flaws, AreTheRimOfAnOpenTubeAndTheEdgeThatTwoCubesShare) {
  Scene scene;
  scene.add({.mesh = shapes::cylinder({.sides = 7, .capped = false}), .position = {9, 0, 0}});
  scene.add({.mesh = cube});
  scene.add({.mesh = cube, .position = {1, 0, 1}});
  const Flaws flaws = find_flaws(PlacedMeshes(scene));
  EXPECT_EQ(flaws.open.size(), 2U * 14);
  for (const Vec3& end : flaws.open) EXPECT_NEAR(glm::distance(end, {9, 0, 0}), std::sqrt(2), 1e-5);
  EXPECT_THAT(flaws.non_manifold, testing::UnorderedElementsAre(Vec3(0.5, -0.5, 0.5), Vec3(0.5, 0.5, 0.5)));
}

TEST(Flaws, ALargeSoupInAnyOrderWeldsShut) {
  auto triangles = extract_triangles(shapes::torus({.segments = 300, .sides = 200}).data());
  std::ranges::shuffle(triangles, std::mt19937(1));
  MeshData soup;
  for (const auto& corners : std::span(triangles).subspan(1))
    soup.positions.insert(soup.positions.end(), corners.begin(), corners.end());
  const Measures measures = measure(Mesh(soup));
  EXPECT_EQ(measures.open_edges, 3U);
  EXPECT_EQ(measures.non_manifold_edges, 0U);
}

}  // namespace
}  // namespace diorama::test
