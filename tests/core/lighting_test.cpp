#include "support/drawing.hpp"

namespace diorama::test {
namespace {

SUITE_ON_EACH_TARGET(Shading);

const Surface white{.color = Color{0xffffff}};

/// A wall at z = 0 as 21x21 samples. The middle one is at the origin, and the fifth from it at x = 1.
Samples wall(const Lighting& lighting, const Surface& look = white, const Quat& turn = {1, 0, 0, 0}) {
  const Scene scene = scene_of({.mesh = shapes::plane({Vec2{40}}), .look = look, .rotation = turn});
  return pixels(scene, {.eye = {0, 0, 50}, .lens = Orthographic{4.2F}}, {.lighting = lighting, .antialias = false},
                {21, 21});
}

double red_at(const Samples& samples, int x = 0) { return samples.at({10 + 5 * x, 10}).color.r; }

TEST_P(Shading, AFullyLitColourShowsAsItself) {
  for (int value = 0; value < 256; ++value) {
    const Color color(value, 255 - value, 0x55);
    ASSERT_EQ(wall(std::vector<Light>{DirectionalLight{}}, {.color = color}).at({3, 3}).color, color);
  }
}

TEST_P(Shading, FollowsLambertsLawOnEitherSide) {
  for (const float angle : {0.3F, 0.9F, 1.3F, pi - 0.9F, pi}) {
    EXPECT_NEAR(red_at(wall(std::vector<Light>{DirectionalLight{}}, white, glm::angleAxis(angle, axis::y))),
                srgb_of(std::abs(std::cos(angle))), 1);
  }
  EXPECT_EQ(red_at(wall(std::vector<Light>{DirectionalLight{.toward = -axis::z}})), 0);
}

TEST_P(Shading, LightsAddInLinearLight) {
  std::vector<Light> lights(20, DirectionalLight{.intensity = 0.01F});
  lights.emplace_back(AmbientLight{.intensity = 0.1F});
  lights.emplace_back(HemisphereLight{.intensity = 0.2F, .up = {0, 3, 4}});
  EXPECT_NEAR(red_at(wall(lights)), srgb_of(0.2 + 0.1 + 0.2 * (1 + 0.8) / 2), 1);
}

TEST_P(Shading, APointLightFallsWithTheSquareOfDistance) {
  const Samples samples = wall(std::vector<Light>{PointLight{.position = {0, 0, 2}, .intensity = 3}});
  for (const int x : {0, 1, 2}) EXPECT_NEAR(red_at(samples, x), srgb_of(3 * 2 / std::pow(4 + x * x, 1.5)), 1);
  EXPECT_EQ(red_at(wall(std::vector<Light>{PointLight{.position = {0, 0, 2}, .intensity = 3, .range = 2.1F}}), 1), 0);
}

TEST_P(Shading, ASpotLightEndsAtItsCone) {
  const Samples samples = wall(
      std::vector<Light>{SpotLight{.position = {0, 0, 2}, .intensity = 3, .inner_degrees = 28, .outer_degrees = 40}});
  EXPECT_NEAR(red_at(samples, 1), srgb_of(3 * 2 / std::pow(5, 1.5)), 1);
  EXPECT_EQ(red_at(samples, 2), 0);
}

TEST_P(Shading, AHighlightLiesWhereTheLightIsMirrored) {
  const Samples samples = wall(std::vector<Light>{PointLight{.position = {1, 0, 1}}},
                               {.color = Color{0}, .specular = 0.5F, .shininess = 100});
  EXPECT_NEAR(red_at(samples, 1), srgb_of(0.5), 4);
  EXPECT_LT(red_at(samples, 0), 2);
}

TEST_P(Shading, AWorldLightStaysOnItsFaceAndACameraLightFollowsTheEye) {
  const auto lit_from = [](Vec3 eye, Space space) {
    Scene scene = scene_of({.mesh = shapes::box(), .look = white});
    scene.add({.light = DirectionalLight{.space = space}});
    return red_at(pixels(scene, {.eye = eye}, aliased, {21, 21}));
  };
  EXPECT_EQ(lit_from({0, 0, 4}, Space::world), 255);
  EXPECT_EQ(lit_from({0, 0, -4}, Space::world), 0);
  EXPECT_EQ(lit_from({0, 0, -4}, Space::camera), 255);
}

TEST_P(Shading, ALightMovesAndHidesWithItsNode) {
  Scene scene = scene_of({.mesh = shapes::plane(), .look = white});
  Node arm = scene.add({.position = {0, 0, 1}});
  arm.add({.position = {0, 0, 1}, .light = PointLight{}});
  EXPECT_NEAR(red_at(pixels(scene, square_on, aliased, {21, 21})), srgb_of(0.25), 1);
  arm.set_visible(false);
  EXPECT_EQ(red_at(pixels(scene, square_on, aliased, {21, 21})), 0);
}

TEST_P(Shading, NormalsAreSmoothOrFlatAndSurviveStretching) {
  const RenderOptions headlight{.lighting = std::vector<Light>{DirectionalLight{}}, .antialias = false};
  NodeData egg{.mesh = shapes::sphere({1, 128, 64}), .look = white, .scale = {-1, 1, 2}};
  const Samples smooth = pixels(scene_of(egg), square_on, headlight, {41, 41});
  for (int column = 3; column < 38; ++column) {
    const double x = (column - 20) / 20.5;
    EXPECT_NEAR(smooth.at({column, 20}).color.r, srgb_of(glm::normalize(glm::dvec2{x, std::sqrt(1 - x * x) / 2}).y),
                1.5);
  }
  const Scene faceted =
      scene_of({.mesh = shapes::cylinder({1, 2, 4}), .look = {.color = Color{0xffffff}, .flat = true}});
  for (const int column : {3, 10, 18})
    EXPECT_NEAR(pixels(faceted, square_on, headlight, {41, 41}).at({column, 20}).color.r, srgb_of(std::sqrt(0.5)), 1);
}

TEST_P(Shading, LargeTrianglesGetTheSameNormalsEitherWay) {
  // White vertex colours change nothing but the way in which normals are found.
  for (const bool flat : {false, true}) {
    MeshData mesh = shapes::torus({3, 1, 9, 5}).data();
    const auto drawn = [&] {
      const NodeData node{.mesh = Mesh(mesh), .look = {.color = 0xffffff, .flat = flat}, .scale = {-1, 1.5F, 1}};
      return pixels(scene_of(node), {.eye = {1, 2, 3}, .lens = Perspective{100}}, aliased, {150, 100}).to_image();
    };
    const Image by_planes = drawn();
    mesh.colors.assign(mesh.positions.size(), Color{0xffffff});
    const Image by_weights = drawn();
    for (std::size_t i = 0; i < by_planes.pixels.size(); ++i)
      ASSERT_THAT(by_planes.pixels[i], IsCloseTo(by_weights.pixels[i], 1)) << i;
  }
}

TEST_P(Shading, VertexColoursAreCorrectedForPerspective) {
  // A floor at y = -1 that runs from black under the eye to white at z = -10, and on behind the eye.
  const MeshData floor{.positions = {{-90, -1, 0}, {90, -1, 0}, {0, -1, -10}},
                       .colors = {Color{0}, Color{0}, Color{0xffffff}}};
  const Samples samples = pixels(scene_of({.mesh = Mesh(floor)}),
                                 {.eye = Vec3{0}, .target = -axis::z, .lens = Perspective{90}}, unlit, {41, 40});
  for (int row = 23; row < 40; ++row)
    EXPECT_NEAR(samples.at({20, row}).color.r, srgb_of(20 / (row + 0.5 - 20) / 10), 1);
}

TEST_P(Shading, TheFlatLightMultipliesSrgbAndClampsItsIntensities) {
  const Surface look{.color = Color{200, 100, 0}};
  const double brightness = 0.25 + 0.75 / std::sqrt(0.35 * 0.35 + 0.6 * 0.6 + 1);
  const Sample sample = wall(FlatLight{}, look).at({5, 5});
  EXPECT_NEAR(sample.brightness, brightness, 0.004);
  EXPECT_THAT(sample.color, IsCloseTo(scaled(*look.color, brightness), 1));
  EXPECT_EQ(red_at(wall(FlatLight{.ambient = 7, .diffuse = 7}, look)), 200);
  EXPECT_EQ(red_at(wall(FlatLight{.ambient = 0.5F, .diffuse = -3}, look)), 100);
  EXPECT_EQ(wall(Unlit{}, look).at({5, 5}).brightness, 1);
}

TEST_P(Shading, EmissiveAndUnlitSurfacesNeedNoLight) {
  EXPECT_EQ(wall(std::vector<Light>{}, {.emissive = {0x4080c0}}).at({5, 5}).color, Color{0x4080c0});
  EXPECT_EQ(wall(std::vector<Light>{}, {.color = Color{0x123456}, .lit = false}).at({5, 5}).color, Color{0x123456});
}

TEST_P(Shading, BlendingGoesByDepthWhateverTheOrderOfNodes) {
  std::array<NodeData, 4> layers{{{.look = {.color = Color{0xff0000}, .opacity = 0.5F}, .position = {0, 0, 2}},
                                  {.look = {.color = Color{0x00ff00}, .opacity = 0.5F}, .position = {0, 0, 1}},
                                  {.look = {.color = Color{0x0000ff}}},
                                  {.look = {.color = Color{0xffffff}, .opacity = 0.5F}, .position = {0, 0, -1}}}};
  std::array order{0, 1, 2, 3};
  do {
    Scene scene;
    for (const int i : order) scene.add(layers[i]).set_mesh(shapes::plane());
    const Color expected(std::lround(srgb_of(0.5)), std::lround(srgb_of(0.25)), std::lround(srgb_of(0.25)));
    ASSERT_THAT(pixels(scene, square_on, unlit, {8, 8}).at({4, 4}).color, IsCloseTo(expected, 2));
  } while (std::ranges::next_permutation(order).found);
}

TEST_P(Shading, AFaintSurfaceShowsInEveryModeWithNothingBehindIt) {
  const auto middle = [](float opacity, Mode mode, bool light_screen) {
    const Scene scene = scene_of({.mesh = shapes::plane(), .look = {.color = Color{0xff0000}, .opacity = opacity}});
    const RenderOptions options{.size = {20, 10}, .mode = mode, .lighting = Unlit{}, .light_screen = light_screen};
    const Cell cell = must(render_to_frame(scene, square_on, options)).at({10, 5});
    return cell.glyph == U' ' ? cell.background : cell.foreground;
  };
  const auto byte = [](double light) { return static_cast<std::uint8_t>(std::lround(srgb_of(light))); };
  for (const Mode mode : {Mode::fixed, Mode::shade, Mode::ascii, Mode::braille, Mode::half, Mode::octant}) {
    EXPECT_THAT(middle(0.3F, mode, false), IsCloseTo(Color(byte(0.3), 0, 0), 2)) << info(mode).name;
    EXPECT_THAT(middle(0.3F, mode, true), IsCloseTo(Color(255, byte(0.7), byte(0.7)), 2)) << info(mode).name;
    EXPECT_EQ(middle(0, mode, false), Color{}) << info(mode).name;
  }
}

}  // namespace
}  // namespace diorama::test
