// Views of normals, depth and UVs; outlines and ambient occlusion.

#include "support/drawing.hpp"

namespace diorama::test {
namespace {

SUITE_ON_EACH_TARGET(ShadingViews);

TEST_P(ShadingViews, NormalsShowTheFrontOfEachFace) {
  const RenderOptions options{.antialias = false, .channel = Channel::normals};
  for (const bool flat : {false, true}) {
    const auto shown = [&](float radians, float mirror) {
      const Scene scene = scene_of({.mesh = shapes::plane(),
                                    .look = {.flat = flat},
                                    .rotation = glm::angleAxis(radians, axis::y),
                                    .scale = {mirror, 1, 1}});
      return pixels(scene, square_on, options, {16, 16}).at({8, 8}).color;
    };
    EXPECT_THAT(shown(pi / 6, 1), IsCloseTo(Color(191, 128, 238), 1));
    EXPECT_THAT(shown(pi / 6, -1), IsCloseTo(Color(191, 128, 238), 1));
    EXPECT_THAT(shown(pi, 1), IsCloseTo(Color(128, 128, 0), 1));
  }
}

TEST_P(ShadingViews, DepthSpreadsEvenlyOverWhatIsInView) {
  Scene scene;
  for (const float x : {-1.0F, 0.0F, 1.0F})
    scene.add({.mesh = shapes::plane(), .position = Vec3{x * (5 + x), 0, -x} * Vec3{0.25F, 1, 1}});
  for (const Lens& lens : {Lens{Perspective{45}}, Lens{Orthographic{4}}}) {
    const Samples samples = pixels(scene, {.eye = {0, 0, 5}, .lens = lens}, {.channel = Channel::depth}, {64, 64});
    EXPECT_THAT(samples.at({14, 32}).color, IsCloseTo(Color(255, 255, 255), 1));
    EXPECT_THAT(samples.at({32, 32}).color, IsCloseTo(Color(151, 151, 151), 1));
    EXPECT_THAT(samples.at({52, 32}).color, IsCloseTo(Color(48, 48, 48), 1));
    EXPECT_EQ(samples.at({32, 2}), Sample{});
  }
}

TEST_P(ShadingViews, UvsAreRedAndGreen) {
  const RenderOptions options{.antialias = false, .channel = Channel::uvs};
  const Samples samples = pixels(scene_of({.mesh = shapes::plane({Vec2{2}})}), square_on, options, {50, 50});
  EXPECT_THAT(samples.at({2, 47}).color, IsCloseTo(Color(13, 13, 64), 1));
  EXPECT_THAT(samples.at({47, 42}).color, IsCloseTo(Color(242, 38, 64), 1));
  EXPECT_THAT(samples.at({47, 47}).color, IsCloseTo(Color(242, 13, 191), 1));
}

TEST_P(ShadingViews, ReliefDarkensAValleyAndLeavesAPlaneAlone) {
  const Camera camera{.eye = {0, 0, 3}};
  const Scene slope =
      scene_of({.mesh = shapes::plane({Vec2{1.5F}, 5, 5}), .rotation = glm::angleAxis(1.0F, unit({1, 1, 0}))});
  Scene valley;
  for (const float side : {-1.0F, 1.0F}) {
    valley.add({.mesh = shapes::plane(),
                .position = Vec3{side, 0, 1} * std::sqrt(0.125F),
                .rotation = glm::angleAxis(-side * pi / 4, axis::y)});
  }
  for (const bool outlines : {false, true}) {
    RenderOptions options{.lighting = Unlit{}, .color = 0xffffff, .outlines = outlines, .occlusion = !outlines};
    EXPECT_TRUE(same(pixels(slope, camera, options, {150, 100}),
                     pixels(slope, camera, {.lighting = Unlit{}, .color = 0xffffff}, {150, 100})));
    const Samples folded = pixels(valley, camera, options, {150, 100});
    EXPECT_LT(std::min(folded.at({74, 50}).color.r, folded.at({75, 50}).color.r), 160);
    EXPECT_EQ(folded.at({85, 50}).color.r, 255);
    options.in_motion = true;
    EXPECT_EQ(pixels(valley, camera, options, {150, 100}).at({75, 50}).color.r, 255);
  }
}

}  // namespace
}  // namespace diorama::test
