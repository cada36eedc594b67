#include <rapidcheck.h>

#include <diorama/geometry/detail.hpp>
#include <random>

#include "render/draw_list.hpp"
#include "support/drawing.hpp"

namespace diorama::test {
namespace {

SUITE_ON_EACH_TARGET(Levels);

const RenderOptions moving{.antialias = false, .in_motion = true};
const RenderOptions moving_unlit{.lighting = Unlit{}, .antialias = false, .in_motion = true};
const Camera outside{.eye = {1, 2, 4.5F}};

/// A closed surface with lumps of several sizes, UV seams and poles.
MeshData lumpy_ball(int rings = 200) {
  MeshData ball = shapes::sphere({1, 2 * rings, rings}).data();
  for (Vec3& p : ball.positions) {
    p = glm::round(p * 65536.0F) / 65536.0F + 0.0F;  // So that the two sides of the seam meet exactly.
    p *= 1 + 0.1F * std::sin(7 * p.x) * std::sin(5 * p.y) + 0.004F * std::sin(90 * p.z) * std::sin(70 * p.x);
  }
  return ball;
}

const Mesh& ball_with_levels() {
  static const Mesh ball = with_detail_levels(Mesh(lumpy_ball()));
  return ball;
}

/// The corners of the primitives that a frame would draw, in view or not.
std::vector<Vec3> drawn_corners(const Mesh& mesh, const Camera& camera, Size size) {
  const Scene scene = scene_of({.mesh = mesh});
  DrawList list;
  must(list.build(scene, camera, moving, size, 1));
  std::vector<Vec3> corners;
  for (const Draw& draw : list.draws) {
    for (std::uint32_t slot = draw.first_slot; slot < draw.first_slot + draw.slot_count; ++slot) {
      const Cluster& cluster = draw.part->clusters->items[draw.cluster_in(slot)];
      for (int i = 0; i < 3 * cluster.primitive_count; ++i)
        corners.push_back(draw.part->positions[cluster.vertices[cluster.corners[i % 3][i / 3]]]);
    }
  }
  return corners;
}

/// In a closed surface every edge is run as often one way as the other, so any weight of directed edges sums to 0.
bool is_closed(std::span<const Vec3> corners) {
  const auto hash = [](Vec3 p, std::uint64_t salt) {
    for (const std::uint32_t bits : std::bit_cast<std::array<std::uint32_t, 3>>(p)) {
      salt = (salt ^ bits) * 0x9e3779b97f4a7c15U;
      salt ^= salt >> 29;
    }
    return salt;
  };
  std::uint64_t sum = 0;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec3 a = corners[i], b = corners[i % 3 == 2 ? i - 2 : i + 1];
    sum += hash(a, hash(b, 1)) - hash(b, hash(a, 1));
  }
  return sum == 0;
}

/// The share of the exact picture's covered samples at which `differ` holds between the two.
template <class Differ>
double share_wrong(const Scene& scene, const Camera& camera, RenderOptions options, Size size, const Differ& differ) {
  const Samples quick = pixels(scene, camera, options, size);
  options.exact = true;
  const Samples exact = pixels(scene, camera, options, size);
  EXPECT_FALSE(same(quick, exact)) << "no level was used";
  int wrong = 0;
  for (std::size_t i = 0; i < exact.colors().size(); ++i) wrong += differ(exact.colors()[i], quick.colors()[i]) ? 1 : 0;
  return static_cast<double>(wrong) / covered_count(exact);
}

bool differ_in_coverage(Color a, Color b) { return a.a != b.a; }
bool differ_in_color(Color a, Color b) {
  return a.a == b.a && std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)}) > 40;
}

TEST(LevelChoice, IsClosedFromEveryView) {
  MeshData soup;
  const MeshData indexed = lumpy_ball(120);
  for (const std::uint32_t index : indexed.indices) soup.positions.push_back(indexed.positions[index]);
  MeshData painted = indexed;
  for (const Vec3& p : painted.positions) painted.colors.push_back(from_linear(Vec4(glm::fract(p * 3.0F), 1)));
  const std::array meshes{ball_with_levels(), with_detail_levels(Mesh(soup)), with_detail_levels(Mesh(painted))};
  ASSERT_TRUE(is_closed(soup.positions) && std::ranges::all_of(meshes, has_detail_levels));
  ASSERT_FALSE(is_closed(std::span(soup.positions).subspan(3000)));
  EXPECT_TRUE(rc::check([&] {
    const auto any = [] { return static_cast<float>(*rc::gen::resize(100, rc::gen::inRange(-1000, 1000))) / 1000; };
    const Vec3 eye = unit({any(), any(), any()}, axis::z) * (1.2F + std::pow(any() * 1.5F, 3.0F));
    const Camera camera{.eye = eye,
                        .target = eye + unit(Vec3{any(), 0, any()} - eye * Vec3{1, 0, 1}, axis::x),
                        .lens = Perspective{70 + 60 * any()}};
    const int side = *rc::gen::resize(100, rc::gen::inRange(4, 60));
    RC_ASSERT(is_closed(drawn_corners(meshes[side % 3], camera, {side, side})));
  }));
}

TEST(LevelChoice, FollowsTheScreenAndNotTheModel) {
  const Mesh finer = with_detail_levels(Mesh(lumpy_ball(450)));
  const Camera close{.eye = {0, 0, 1.2F}};
  for (const Camera& camera : {outside, close}) {
    EXPECT_LT(drawn_corners(finer, camera, {50, 50}).size(), finer.data().corner_count() / 8);
  }
  EXPECT_LT(drawn_corners(finer, outside, {50, 50}).size(),
            4 * drawn_corners(ball_with_levels(), outside, {50, 50}).size());
}

TEST_P(Levels, KeepTheSilhouette) {
  static const Mesh knot = with_detail_levels(shapes::torus_knot({.segments = 1500, .sides = 100}));
  for (const Mesh& mesh : {ball_with_levels(), knot}) {
    const std::vector<Instance> pair{{}, {NodeData{.position = {-3, 0, -6}, .scale = {-2, 1, 1}}.parent_from_node()}};
    const Scene scene = scene_of({.mesh = mesh, .instances = pair});
    for (const Lens& lens : {Lens{Perspective{60}}, Lens{Orthographic{5}}})
      EXPECT_LT(share_wrong(scene, {.eye = outside.eye, .lens = lens}, moving, {400, 200}, differ_in_coverage), 0.01);
  }
}

TEST_P(Levels, AreUsedOnlyInMotionAndNeverWhenExact) {
  const Scene plain = scene_of({.mesh = Mesh(ball_with_levels().data())});
  const Scene scene = scene_of({.mesh = ball_with_levels()});
  const Samples exact = pixels(plain, outside, aliased, {60, 60});
  EXPECT_TRUE(same(pixels(scene, outside, aliased, {60, 60}), exact));
  EXPECT_TRUE(same(pixels(scene, outside, {.antialias = false, .in_motion = true, .exact = true}, {60, 60}), exact));
  EXPECT_TRUE(same(pixels(plain, outside, moving, {60, 60}), exact));
  EXPECT_FALSE(same(pixels(scene, outside, moving, {60, 60}), exact));
}

TEST(LevelLooks, KeepAPatternOnAFlatWall) {
  // Spots of radius 5 samples, 25 apart.
  const auto outside_spot = [](Vec2 p) { return 25 * glm::length(glm::fract(p * 2.0F) - 0.5F) - 5; };
  const Color spot{0xc04040}, ground{0x40a040};
  MeshData wall = shapes::plane({Vec2{2}, 400, 400}).data();
  for (const Vec3& p : wall.positions) wall.colors.push_back(outside_spot(p) < 0 ? spot : ground);
  const Mesh mesh = with_detail_levels(Mesh(wall));
  EXPECT_LT(drawn_corners(mesh, square_on, {100, 100}).size(), wall.corner_count() / 3);
  const Samples samples = pixels(scene_of({.mesh = mesh}), square_on, moving_unlit, {100, 100});
  for (int i = 0; i < 100 * 100; ++i) {
    const Point sample{i % 100, i / 100};
    const float distance = outside_spot((Vec2(sample.x, sample.y) + 0.5F) / 50.0F);
    if (std::abs(distance) < 3) continue;  // The diagonal of a cube of two samples.
    ASSERT_FALSE(differ_in_color(samples.at(sample).color, distance < 0 ? spot : ground))
        << sample.x << "," << sample.y;
  }
}

TEST(LevelLooks, KeepUvSeamsAndCreases) {
  RenderOptions uvs = moving;
  uvs.channel = Channel::uvs;
  const auto differ_in_uv = [](Color a, Color b) { return differ_in_color({a.r, a.g, 0, a.a}, {b.r, b.g, 0, b.a}); };
  for (const float side : {-1.0F, 1.0F}) {
    EXPECT_LT(
        share_wrong(scene_of({.mesh = ball_with_levels()}), {.eye = {0.3F, 0, 4 * side}}, uvs, {90, 90}, differ_in_uv),
        0.005);
  }
  const Scene drum = scene_of({.mesh = with_detail_levels(shapes::cylinder({1, 1, 20'000}))});
  EXPECT_LT(share_wrong(drum, outside, moving, {150, 150}, differ_in_color), 0.01);
}

TEST_P(Levels, ThinPointsAndKeepTheirColours) {
  static const Mesh cloud = [] {
    MeshData points{.primitive = Primitive::points, .positions = lumpy_ball(400).positions};
    std::ranges::shuffle(points.positions, std::mt19937(1));
    for (const Vec3& p : points.positions) points.colors.push_back(from_linear(Vec4(p * 0.4F + 0.5F, 1)));
    return with_detail_levels(Mesh(points));
  }();
  const Scene scene = scene_of({.mesh = cloud});
  EXPECT_LT(share_wrong(scene, outside, moving_unlit, {40, 40}, differ_in_coverage), 0.02);
  EXPECT_LT(share_wrong(scene, outside, moving_unlit, {40, 40}, differ_in_color), 0.01);
}

TEST(LevelBuilding, DoesNotDependOnTheThreads) {
  const ThreadLimit one(1);
  const Mesh again = with_detail_levels(Mesh(lumpy_ball()));
  EXPECT_EQ(drawn_corners(again, outside, {70, 70}), drawn_corners(ball_with_levels(), outside, {70, 70}));
}

TEST(LevelBuilding, LeavesAwkwardMeshesWhole) {
  const MeshData ball = lumpy_ball(90);
  MeshData doubled = ball, huge = ball, tiny = ball, specks, one_place{.primitive = Primitive::points};
  doubled.indices.clear();
  for (std::size_t i = 0; i < ball.indices.size(); i += 3) {
    for (const int corner : {0, 1, 2, 2, 1, 0}) doubled.indices.push_back(ball.indices[i + corner]);
  }
  for (Vec3& p : huge.positions) p *= 1e15F;
  for (Vec3& p : tiny.positions) p *= 1e-15F;
  specks.positions.assign(9000, Vec3{0});
  one_place.positions.assign(9000, Vec3{0.1F});
  for (const auto& [data, scale] :
       {std::pair{doubled, 1.0F}, {huge, 1e-15F}, {tiny, 1e15F}, {specks, 1.0F}, {one_place, 1.0F}}) {
    const Scene scene = scene_of({.mesh = with_detail_levels(Mesh(data)), .scale = Vec3{scale}});
    const int exact = covered_count(pixels(scene, outside, aliased, {60, 60}));
    EXPECT_NEAR(covered_count(pixels(scene, outside, moving, {60, 60})), exact, exact / 100.0) << scale;
  }
  EXPECT_FALSE(has_detail_levels(with_detail_levels(Mesh{})));
}

TEST(LevelPicking, FindsTheSurfaceAndNamesNoTriangleThatTheMeshLacks) {
  const Scene scene = scene_of({.mesh = ball_with_levels()});
  Renderer renderer;
  const Fragment quick = must(renderer.pick(scene, outside, moving, {40, 12})).value();
  const Fragment exact = must(renderer.pick(scene, outside, aliased, {40, 12})).value();
  EXPECT_LT(glm::distance(quick.point, exact.point), 0.02);
  EXPECT_TRUE(exact.primitive && !quick.primitive);
}

}  // namespace
}  // namespace diorama::test
