// Which samples are covered, and by what.

#include <random>
#include <thread>

#include "render/tiler.hpp"
#include "support/drawing.hpp"

namespace diorama::test {
namespace {

SUITE_ON_EACH_TARGET(Coverage);

/// Casts a ray in doubles from an eye at the origin that looks along -z. Gives 1 + the nearest triangle, or 0.
int cast_ray(const Array<Vec3>& corners, const Camera& camera, double x, double y) {
  const auto* lens = std::get_if<Perspective>(&camera.lens);
  const double scale =
      lens ? std::tan(glm::radians<double>(lens->fov_degrees) / 2) : std::get<Orthographic>(camera.lens).height / 2;
  const glm::dvec3 origin = lens ? glm::dvec3{0} : glm::dvec3{x * scale, y * scale, 0};
  const glm::dvec3 ray = lens ? glm::dvec3{x * scale, y * scale, -1} : glm::dvec3{0, 0, -1};
  int nearest = 0;
  double least = *camera.far;
  for (std::size_t i = 0; i < corners.size(); i += 3) {
    const glm::dvec3 a = glm::dvec3(corners[i]) - origin, b = glm::dvec3(corners[i + 1]) - origin,
                     c = glm::dvec3(corners[i + 2]) - origin;
    const glm::dvec3 bc = glm::cross(b, c);
    const glm::dvec3 sides{glm::dot(ray, bc), glm::dot(ray, glm::cross(c, a)), glm::dot(ray, glm::cross(a, b))};
    if (sides.x * sides.y < 0 || sides.x * sides.z < 0 || sides.y * sides.z < 0) continue;
    const double depth = glm::dot(a, bc) / (sides.x + sides.y + sides.z);
    if (!(depth > *camera.near && depth < least)) continue;
    least = depth;
    nearest = static_cast<int>(i / 3) + 1;
  }
  return nearest;
}

/// Triangles from specks to ones that reach behind the eye and far off screen. Each one's red is its number.
MeshData random_triangles(unsigned seed) {
  std::mt19937 random(seed);
  const auto any = [&] { return std::uniform_real_distribution<float>(-1, 1)(random); };
  MeshData mesh;
  for (std::uint8_t number = 1; number <= 14; ++number) {
    const Vec3 center{any() * 2, any() * 1.5F, any() * 2 - 2.5F};
    const float reach = std::array{0.1F, 0.3F, 0.3F, 1.0F, 1.0F, 4.0F, 2000.0F}[number % 7];
    const Vec3 far_side{any(), any(), any()};
    for (int corner = 0; corner < 3; ++corner) {
      mesh.positions.push_back(center + (corner == 2 ? far_side : Vec3{any(), any(), any()}) *
                                            (corner == 0 ? std::min(reach, 4.0F) : reach));
      mesh.colors.emplace_back(number, 0, 0);
    }
  }
  return mesh;
}

TEST_P(Coverage, EqualsRayCasting) {
  constexpr Size size{150, 40};
  int checked = 0;
  for (unsigned seed = 0; seed < 12; ++seed) {
    const MeshData mesh = random_triangles(seed);
    const Camera camera{.eye = Vec3{0},
                        .target = -axis::z,
                        .lens = seed % 3 == 0 ? Lens{Orthographic{3}} : Lens{Perspective{40}},
                        .near = 0.7F,
                        .far = 4.2F};
    const Samples samples = pixels(scene_of({.mesh = Mesh(mesh)}), camera, unlit, size);
    for (int y = 0; y < size.height; ++y) {
      for (int x = y % 2; x < size.width; x += 2) {
        const auto seen = [&](double right, double down) {
          return cast_ray(mesh.positions, camera, (2 * (x + 0.5 + right) - size.width) / size.height,
                          1 - 2 * (y + 0.5 + down) / size.height);
        };
        const int drawn = samples.at({x, y}).color.r;
        checked += static_cast<int>(drawn != 0);
        // Snapping moves an edge by under a hundredth of a sample.
        ASSERT_TRUE(drawn == seen(0, 0) || drawn == seen(0.01, 0.01) || drawn == seen(-0.01, 0.01) ||
                    drawn == seen(0.01, -0.01) || drawn == seen(-0.01, -0.01))
            << "seed " << seed << " at " << x << "," << y << ": drew " << drawn << ", not " << seen(0, 0);
      }
    }
  }
  EXPECT_GT(checked, 5000);
}

TEST_P(Coverage, AClosedMeshHasNoCracksFromInside) {
  std::mt19937 random(1);
  const auto any = [&] { return std::uniform_real_distribution<float>(-1, 1)(random); };
  for (const Mesh& mesh :
       {shapes::box(Vec3{2}), shapes::icosahedron(), shapes::sphere({1, 200, 100}), shapes::cylinder({1, 2, 900})}) {
    const Scene scene = scene_of({.mesh = mesh});
    for (int view = 0; view < 6; ++view) {
      const Vec3 eye = Vec3{any(), any(), any()} * 0.45F;
      const Camera camera{
          .eye = eye, .target = eye + Vec3{any(), any(), any()}, .lens = Perspective{view % 2 == 0 ? 150.0F : 2.0F}};
      EXPECT_EQ(covered_count(pixels(scene, camera, unlit, {203, 141})), 203 * 141)
          << mesh.data().primitive_count() << " triangles, view " << view;
    }
  }
}

TEST_P(Coverage, EdgesThroughSampleCentresAreCoveredExactlyOnce) {
  // A sample that two triangles covered would blend twice.
  for (const int cells : {2, 8, 16, 32}) {
    const Scene scene = scene_of({.mesh = shapes::plane({Vec2{1}, cells, cells}),
                                  .look = {.opacity = 0.5F},
                                  .position = {1.0F / 32, 1.0F / 32, 0}});
    const Samples samples = pixels(scene, square_on, unlit, {32, 32});
    EXPECT_EQ(covered_count(samples), 16 * 16);
    EXPECT_EQ(std::ranges::count_if(samples.colors(), [](Color color) { return color.a == 128; }), 16 * 16);
  }
}

TEST_P(Coverage, AntialiasingKeepsArea) {
  const Scene scene = scene_of({.mesh = shapes::plane({Vec2{1.1F, 0.7F}}), .rotation = glm::angleAxis(0.4F, axis::z)});
  const Image image = pixels(scene, square_on, {.lighting = Unlit{}}, {50, 50}).to_image();
  double area = 0;
  for (const Color pixel : image.pixels) {
    area += pixel.a / 255.0;
    EXPECT_TRUE(pixel.a == 0 || to_hex(pixel) == "#66ccff");
  }
  EXPECT_NEAR(area, 1.1 * 0.7 * 25 * 25, 0.6);
  EXPECT_GT(std::ranges::count_if(image.pixels, [](Color pixel) { return pixel.a % 255 != 0; }), 60);
}

TEST_P(Coverage, SidesFollowTheWindingThroughAMirror) {
  for (const float mirror : {1.0F, -1.0F}) {
    const auto shows = [&](Sides sides, float eye) {
      const Scene scene = scene_of({.mesh = shapes::plane(), .look = {.sides = sides}, .scale = {mirror, 1, 1}});
      return covered_count(pixels(scene, {.eye = {0, 0, eye}}, unlit, {16, 16})) > 0;
    };
    EXPECT_TRUE(shows(Sides::front, 3) && shows(Sides::back, -3) && shows(Sides::both, 3) && shows(Sides::both, -3));
    EXPECT_FALSE(shows(Sides::front, -3) || shows(Sides::back, 3));
  }
}

/// Something of everything, with coincident faces to make ties in depth.
Scene busy_scene() {
  Scene scene;
  const Mesh knot = shapes::torus_knot({.segments = 300, .sides = 30});
  scene.add({.mesh = knot, .look = {.specular = 0.5F}});
  scene.add({.mesh = knot, .color = Color{0xff0000}});
  scene.add({.mesh = shapes::box({9, 0.2F, 20}), .position = {0, -1, 0}});
  scene.add({.mesh = shapes::sphere(), .look = {.opacity = 0.4F}, .position = {1, 0, 1}});
  scene.add({.mesh = shapes::ellipse({2, 1.5F})});
  scene.add(
      {.mesh = Mesh(MeshData{.primitive = Primitive::points, .positions = shapes::sphere({1.7F}).data().positions}),
       .look = {.point_size = 2}});
  return scene;
}

TEST_P(Coverage, IsTheSameHoweverTheWorkIsShared) {
  const Scene scene = busy_scene();
  for (const bool smooth : {false, true}) {
    DrawList list;
    const RenderOptions options{.wireframe = true, .antialias = smooth};
    must(list.build(scene, {.eye = {1, 1, 5}, .lens = Perspective{55}}, options, {157, 93}, 1.7F));
    Samples alone;
    Tiler().draw(list, alone, 1);
    for (const std::size_t workers : {2, 5, 64}) {
      Samples shared;
      Tiler().draw(list, shared, workers);
      EXPECT_TRUE(same(alone, shared)) << workers << " workers";
    }
  }
}

TEST_P(Coverage, OccludedClustersAreSkipped) {
  const Mesh sphere = shapes::sphere({0.5F});
  const auto count_skipped_clusters = [&](float sphere_z) {
    Scene scene = scene_of({.mesh = sphere, .position = {0, 0, sphere_z}});
    scene.add({.mesh = shapes::plane({Vec2{4}})});
    DrawList list;
    must(list.build(scene, square_on, aliased, {64, 64}, 1));
    Tiler tiler;
    Tile& tile = tiler.tile(0, list);
    tile.rect = {0, 0, 64, 64};
    EXPECT_TRUE(rasterize(list, tile));
    return std::pair{tile.skipped_cluster_count, list.draw_of_slot.size() - 1};
  };
  const auto [skipped_behind_wall, sphere_cluster_count] = count_skipped_clusters(-1);
  EXPECT_GT(sphere_cluster_count, 20U);
  // Triangles are rasterized in batches, so the first clusters are tested before the wall is in the depth buffer.
  EXPECT_GT(skipped_behind_wall, sphere_cluster_count * 3 / 4);
  // In front of the wall, only the far hemisphere is occluded.
  EXPECT_LE(count_skipped_clusters(1).first, sphere_cluster_count / 2);
}

TEST_P(Coverage, SkippingHiddenClustersChangesNothing) {
  const Scene scene = busy_scene();
  DrawList list;
  const RenderOptions options{.wireframe = true, .antialias = false};
  must(list.build(scene, {.eye = {1, 1, 5}}, options, {200, 120}, 1.7F));
  Samples skipping, drawing_all;
  Tiler().draw(list, skipping);
  std::ranges::fill(list.slot_nearness, 2.0F);
  Tiler().draw(list, drawing_all);
  EXPECT_TRUE(same(skipping, drawing_all));
}

TEST_P(Coverage, NothingIsLeftOfEarlierFrames) {
  const Scene scene = busy_scene();
  Renderer used;
  std::mt19937 random(3);
  const auto any = [&] { return std::uniform_real_distribution<float>(-1, 1)(random); };
  for (int frame = 0; frame < 16; ++frame) {
    const Camera camera{.eye = Vec3{any(), any(), any()} * 40.0F, .target = Vec3{any(), any(), any()} * 12.0F};
    const RenderOptions options{.faces = frame % 5 != 0, .antialias = frame % 3 == 0};
    EXPECT_TRUE(
        same(*must(used.render_pixels(scene, camera, options, {83, 50})), pixels(scene, camera, options, {83, 50})))
        << frame;
  }
}

TEST(Threads, SeparateRenderersShareOneScene) {
  const Scene scene = busy_scene();
  const RenderOptions options{.wireframe = true};
  std::array<Frame, 4> frames;
  {
    std::vector<std::jthread> threads;
    threads.reserve(frames.size());
    for (Frame& frame : frames) threads.emplace_back([&] { frame = must(render_to_frame(scene, {}, options)); });
  }
  const ThreadLimit one(1);
  EXPECT_THAT(frames, testing::Each(must(render_to_frame(scene, {}, options))));
}

TEST(Clusters, TheOrderOfTrianglesInALargeMeshDoesNotMatter) {
  MeshData mesh = shapes::sphere({1, 256, 128}).data();
  const Samples tidy = pixels(scene_of({.mesh = Mesh(mesh)}), {}, aliased, {120, 120});
  std::mt19937 random(1);
  for (std::size_t i = 1; i < mesh.primitive_count(); ++i) {
    const std::size_t other = random() % i;
    std::swap_ranges(&mesh.indices[3 * other], &mesh.indices[3 * other] + 3, &mesh.indices[3 * i]);
  }
  EXPECT_EQ(tidy.to_image().pixels, pixels(scene_of({.mesh = Mesh(mesh)}), {}, aliased, {120, 120}).to_image().pixels);
}

TEST(Scale, ThePictureIsTheSameFromNanometresToGigametres) {
  const auto middle = [](float size) {
    const Scene scene = scene_of({.mesh = shapes::icosahedron(size), .look = {.specular = 0.3F}});
    const Samples samples = pixels(scene, Camera::framing(scene), aliased, {41, 41});
    return std::pair{covered_count(samples), samples.at({20, 15}).color};
  };
  for (const float size : {1e-9F, 1e-4F, 1e5F, 1e9F}) {
    EXPECT_NEAR(middle(size).first, middle(1).first, 2);
    EXPECT_THAT(middle(size).second, IsCloseTo(middle(1).second, 1)) << size;
  }
}

}  // namespace
}  // namespace diorama::test
