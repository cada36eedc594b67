// Figures from functions, against calculus.

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <diorama/geometry/surfaces.hpp>
#include <map>
#include <random>

namespace diorama::test {
namespace {

using namespace surfaces;
using glm::dvec3;

Measures measured(const Result<Figure>& figure) { return measure(to_mesh(figure)); }

template <class Visit>
void for_each_triangle(const Figure& figure, const Visit& visit) {
  for (std::size_t i = 0; i < figure.indices.size(); i += 3)
    visit(figure.points[figure.indices[i]], figure.points[figure.indices[i + 1]], figure.points[figure.indices[i + 2]]);
}

/// Positive if the fronts face outwards.
double signed_volume(const Figure& figure) {
  double volume = 0;
  for_each_triangle(figure, [&](dvec3 a, dvec3 b, dvec3 c) { volume += glm::dot(a, glm::cross(b, c)) / 6; });
  return volume;
}

/// The area as seen from above.
double shadow_area(const Figure& figure) {
  double area = 0;
  for_each_triangle(figure, [&](dvec3 a, dvec3 b, dvec3 c) { area += glm::cross(b - a, c - a).z / 2; });
  return area;
}

double in_range(double low, double high) {
  return std::lerp(low, high, *rc::gen::resize(100, rc::gen::inRange(0, 1001)) / 1000.0);
}

TEST(Height, ASaddleHasTheAreaOfItsIntegral) {
  // Over the unit disc, z = xy has the area 2 pi (2 sqrt 2 - 1) / 3.
  const auto saddle = height([](double x, double y) { return x * x + y * y <= 1 ? x * y : NAN; });
  EXPECT_NEAR(measured(saddle).area, 2 * std::numbers::pi * (2 * std::sqrt(2) - 1) / 3, 1e-3);
  EXPECT_NEAR(shadow_area(*saddle), std::numbers::pi, 1e-3);
}

TEST(Height, ADomeReachesTheGround) {
  const auto dome = height([](double x, double y) { return std::sqrt(1 - x * x - y * y); }, {{-1.3, 1.2}, {-1.1, 1.4}});
  EXPECT_NEAR(measured(dome).area, 2 * std::numbers::pi, 0.02);
  EXPECT_NEAR(dome->extent().min.z, 0, 1e-3);
  EXPECT_FALSE(dome->has_poles);
}

TEST(Height, WhatIsTallButFiniteIsNotCut) {
  const auto steep = height([](double x, double y) { return std::exp(x * x + y * y); }, {{-5, 5}, {-5, 5}});
  EXPECT_DOUBLE_EQ(steep->extent().max.z, std::exp(50));
  EXPECT_NEAR(shadow_area(*steep), 100, 1e-9);
  const auto peak = height([](double x, double y) { return 1 / (x * x + y * y + 1e-3); });
  EXPECT_DOUBLE_EQ(peak->extent().max.z, 1000);
}

TEST(Height, ALimitCutsAlongTheTrueContour) {
  const auto bowl = height([](double x, double y) { return x * x + y * y; }, {.z = Interval{0, 0.5}, .steps = 60});
  EXPECT_NEAR(shadow_area(*bowl), std::numbers::pi / 2, 2e-3);
  EXPECT_NEAR(bowl->extent().max.z, 0.5, 1e-6);
}

TEST(Height, PolesOfEveryStrengthAreCutNearTheBulk) {
  for (const int steps : {100, 101}) {
    for (const auto pole : {+[](double r) { return 1 / r; }, +[](double r) { return 1 / (r * r); },
                            +[](double r) { return -std::log(r); }}) {
      const auto funnel = height([&](double x, double y) { return pole(std::hypot(x, y)); }, {.steps = steps});
      EXPECT_TRUE(funnel->has_poles);
      EXPECT_LT(funnel->extent().max.z, pole(0.1));
      EXPECT_GT(shadow_area(*funnel), 0.95 * 4);
    }
  }
}

TEST(Height, PolesThatFallOnTheGridDoNotFlattenIt) {
  const auto waves =
      height([](double x, double) { return std::tan(x); }, {.x = {-10 * std::numbers::pi, 10 * std::numbers::pi}});
  EXPECT_LT(waves->extent().size().z, 80);
}

TEST(Height, LinesOfValuesWithNothingRoundThemDoNotFlattenIt) {
  const auto power = height([](double x, double y) { return std::pow(x, y); }, {{-5, 5}, {-5, 5}});
  EXPECT_LT(power->extent().size().z, 3125);
}

TEST(Height, APoleThatOverflowsIsCutToo) {
  EXPECT_LT(height([](double x, double) { return std::exp(1 / x); }, {.x = {-5, 5}})->extent().max.z, 100);
}

RC_GTEST_PROP(Height, NoTriangleSpansAPole, ()) {
  const double shift = in_range(0, 3), slant = in_range(-0.5, 0.5);
  const auto angle = [&](dvec3 p) { return p.x + slant * p.y + shift; };
  const auto waves = height([&](double x, double y) { return std::tan(angle({x, y, 0})); },
                            {.x = {-5, 5}, .steps = *rc::gen::inRange(30, 60)});
  const auto branch = [&](dvec3 p) { return std::round(angle(p) / std::numbers::pi); };
  for_each_triangle(*waves,
                    [&](dvec3 a, dvec3 b, dvec3 c) { RC_ASSERT(branch(a) == branch(b) && branch(b) == branch(c)); });
  RC_ASSERT(waves->extent().size().z < 80);
  RC_ASSERT(shadow_area(*waves) > 0.85 * 20);
}

RC_GTEST_PROP(Height, StairsHaveOnlyTreads, ()) {
  const double right = in_range(0, 1), up = in_range(0, 1);
  const auto stairs = height([&](double x, double y) { return std::floor(x + right) + std::floor(y + up); },
                             {.x = {-2, 2}, .y = {-2, 2}, .steps = *rc::gen::inRange(30, 50)});
  for_each_triangle(*stairs, [&](dvec3 a, dvec3 b, dvec3 c) { RC_ASSERT(a.z == b.z && b.z == c.z); });
  RC_ASSERT(shadow_area(*stairs) > 0.97 * 16);
}

TEST(Height, WhatIsSteepButContinuousStaysWhole) {
  const auto cliff =
      height([](double x, double y) { return std::tanh(500 * (x + y / 3)) + std::cbrt(y - 0.123); }, {.steps = 50});
  EXPECT_EQ(measured(cliff).open_edges, 4 * 50);
}

TEST(Height, FarAndTinyFiguresKeepTheirShapeOncePlaced) {
  const auto ramp =
      height([](double x, double) { return (x - 1e9) * 1e-60; }, {.x = {1e9, 1e9 + 1}, .y = {0, 1}, .steps = 8});
  const MeshData mesh = to_mesh_data(*ramp, {.origin = {1e9, 0, 0}, .scale = {1, 1, 1e60}});
  EXPECT_NEAR(measure(Mesh(mesh)).area, std::sqrt(2), 1e-6);
  for (const Vec3 normal : mesh.normals) EXPECT_LT(glm::distance(normal, unit({-1, 0, 1})), 1e-5);
}

TEST(Parametric, ATorusAndASphereCloseUp) {
  const auto torus = parametric([](double u, double v) {
    return dvec3{(3 + std::cos(v)) * std::cos(u), (3 + std::cos(v)) * std::sin(u), std::sin(v)};
  });
  EXPECT_NEAR(measured(torus).area / (12 * std::numbers::pi * std::numbers::pi), 1, 1e-3);
  EXPECT_NEAR(measured(torus).volume.value_or(0) / (6 * std::numbers::pi * std::numbers::pi), 1, 1e-3);

  const auto sphere = parametric(
      [](double u, double v) { return dvec3{std::cos(u) * std::sin(v), std::sin(u) * std::sin(v), -std::cos(v)}; },
      {.v = {0, std::numbers::pi}});
  EXPECT_TRUE(measured(sphere).watertight());
  EXPECT_NEAR(signed_volume(*sphere), 4 * std::numbers::pi / 3, 4e-3);
  const MeshData mesh = to_mesh_data(*sphere);
  for (std::size_t i = 0; i < mesh.positions.size(); ++i)
    ASSERT_GT(glm::dot(mesh.normals[i], mesh.positions[i]), 0.9999);
}

TEST(Curve, AHelixHasItsLengthAndAHyperbolaItsGap) {
  const auto length_of = [](const Figure& figure) {
    double length = 0;
    for (std::size_t i = 0; i < figure.indices.size(); i += 2)
      length += glm::distance(figure.points[figure.indices[i]], figure.points[figure.indices[i + 1]]);
    return length;
  };
  const auto helix = [](double u) { return dvec3{3 * std::cos(u), 3 * std::sin(u), 4 * u}; };
  EXPECT_NEAR(length_of(*curve(helix, {.steps = 10'000})), 10 * std::numbers::pi, 1e-4);
  EXPECT_NEAR(length_of(*curve(helix, {.limits = {{{}, {}, Interval{0, 4}}}})), 5, 1e-4);

  const auto hyperbola = curve([](double u) { return dvec3{u, 0, 1 / u}; }, {.u = {-1, 1.1}});
  for (std::size_t i = 0; i < hyperbola->indices.size(); i += 2)
    ASSERT_GT(hyperbola->points[hyperbola->indices[i]].x * hyperbola->points[hyperbola->indices[i + 1]].x, 0);
}

TEST(Implicit, ASphereThroughTheNodesHasItsAreaAndVolume) {
  const auto sphere =
      implicit([](double x, double y, double z) { return x * x + y * y + z * z - 1; }, {{-2, 2}, {-2, 2}, {-2, 2}});
  EXPECT_TRUE(measured(sphere).watertight());
  EXPECT_NEAR(measured(sphere).area / (4 * std::numbers::pi), 1, 3e-3);
  EXPECT_NEAR(signed_volume(*sphere) / (4 * std::numbers::pi / 3), 1, 5e-3);
  const MeshData mesh = to_mesh_data(*sphere);
  for (std::size_t i = 0; i < mesh.positions.size(); ++i)
    ASSERT_GT(glm::dot(mesh.normals[i], unit(mesh.positions[i])), 0.9999);
}

TEST(Implicit, AGyroidHasItsKnownArea) {
  const auto gyroid = [](double x, double y, double z) {
    return std::sin(x) * std::cos(y) + std::sin(y) * std::cos(z) + std::sin(z) * std::cos(x);
  };
  // About 3.09 for each unit cell of side 1.
  EXPECT_NEAR(
      measured(implicit(gyroid, {full_turn, full_turn, full_turn})).area / (4 * std::numbers::pi * std::numbers::pi),
      3.092, 0.005);
}

TEST(Implicit, APoleIsNoZero) {
  const auto sheets = implicit([](double x, double, double z) { return std::tan(x) - z; }, {.x = {-5, 5}, .steps = 47});
  ASSERT_FALSE(sheets->points.empty());
  for (const dvec3& point : sheets->points) ASSERT_NEAR(std::tan(point.x), point.z, 0.05);
}

RC_GTEST_PROP(Implicit, AnyFieldThatIsPositiveAtTheSidesGivesAClosedSurface, (unsigned seed)) {
  constexpr int steps = 8;
  std::minstd_rand random(seed);
  std::map<std::array<long, 3>, double> nodes;
  for (long i = 0; i < 7 * 7 * 7; ++i)
    nodes[{1 + i % 7, 1 + i / 7 % 7, 1 + i / 49}] = static_cast<double>(random() % 6) - 3;
  const auto noise = [&](double x, double y, double z) {
    const auto node = nodes.find({std::lround(x), std::lround(y), std::lround(z)});
    return node == nodes.end() ? 1 : node->second;
  };
  const Figure figure = *implicit(noise, {{0, steps}, {0, steps}, {0, steps}, steps});
  // Each edge is used once in each direction.
  std::map<std::pair<std::uint32_t, std::uint32_t>, int> uses;
  for (std::size_t i = 0; i < figure.indices.size(); ++i)
    ++uses[{figure.indices[i], figure.indices[i - i % 3 + (i + 1) % 3]}];
  for (const auto& [edge, count] : uses) RC_ASSERT(count == 1 && uses.contains({edge.second, edge.first}));
  RC_ASSERT(signed_volume(figure) > 0);
}

RC_GTEST_PROP(Clip, LeavesTheRectangleThatItIsGiven, ()) {
  Figure sheet = *height([](double, double) { return 0.0; }, {.steps = *rc::gen::inRange(1, 6)});
  const Interval x{in_range(-1, -0.1), in_range(0, 1)}, y{in_range(-1, 0), in_range(0.1, 1)};
  clip(sheet, {x, y, {}});
  RC_ASSERT(std::abs(shadow_area(sheet) - x.size() * y.size()) < 1e-12);
}

TEST(Surfaces, BadDomainsAreRefusedAndNothingIsNoError) {
  const auto flat = [](double, double) { return 0.0; };
  EXPECT_EQ(height(flat, {.steps = 1 << 30}).error().kind, ErrorKind::limit);
  EXPECT_EQ(implicit(flat, {.steps = 513}).error().kind, ErrorKind::limit);
  EXPECT_FALSE(height(flat, {.steps = 0}));
  EXPECT_FALSE(height(flat, {.x = {1, 1}}));
  EXPECT_FALSE(to_mesh(height(flat, {.y = {0, NAN}})).status());
  EXPECT_TRUE(height([](double, double) { return NAN; })->points.empty());
}

}  // namespace
}  // namespace diorama::test
