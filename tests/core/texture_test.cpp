#include "support/drawing.hpp"

namespace diorama::test {
namespace {

SUITE_ON_EACH_TARGET(Texturing);

constexpr Color red{0xff0000}, green{0x00ff00}, blue{0x0000ff}, white{0xffffff}, black{0x000000};

Samples filling_the_view(const Surface& look, Size size) {
  const Vec2 sides{2.0F * size.width / size.height, 2};
  return pixels(scene_of({.mesh = shapes::plane({sides}), .look = look}), square_on, unlit, size);
}

TEST_P(Texturing, AtItsOwnSizeAnImageShowsExactlyAndUpright) {
  Image image{7, 5, {}};
  for (std::uint32_t i = 0; i < 35; ++i) image.pixels.emplace_back(i * 0x071f35 & 0xffffff);
  const Image shown = filling_the_view({.map = {must(Texture::create(image))}}, {7, 5}).to_image();
  for (std::size_t i = 0; i < 35; ++i) EXPECT_THAT(shown.pixels[i], IsCloseTo(image.pixels[i], 1));
}

TEST_P(Texturing, MagnifiesByBlendingInLinearLightOrAsSquares) {
  TextureMap map{.texture = must(Texture::create({2, 1, {black, white}})), .wrap_u = Wrap::clamp};
  const Samples smooth = filling_the_view({.map = map}, {20, 20});
  for (int x = 0; x < 20; ++x)
    EXPECT_NEAR(smooth.at({x, 9}).color.r, srgb_of(std::clamp((x + 0.5) / 10 - 0.5, 0.0, 1.0)), 1);
  map.nearest = true;
  const Samples square = filling_the_view({.map = map}, {20, 20});
  EXPECT_EQ(square.at({9, 9}).color, black);
  EXPECT_EQ(square.at({10, 9}).color, white);
}

TEST_P(Texturing, AFineChequerShrinksToHalfTheLight) {
  Image image{256, 256, {}};
  for (int i = 0; i < 256 * 256; ++i) image.pixels.push_back((i + i / 256) % 2 == 0 ? black : white);
  const Texture texture = must(Texture::create(image));
  for (const int side : {5, 37, 90}) {
    for (const Color pixel : filling_the_view({.map = {texture}}, {side, side}).to_image().pixels)
      ASSERT_NEAR(pixel.r, srgb_of(0.5), 1.5);
  }
}

TEST_P(Texturing, RepeatsMirrorsOrClamps) {
  const auto row = [](Wrap wrap) {
    const Mat3 tripled{{3, 0, 0}, {0, 1, 0}, {-1, 0, 1}};
    const TextureMap map{must(Texture::create({3, 1, {red, green, blue}})), wrap, Wrap::clamp, true, tripled};
    std::string letters;
    const Samples samples = filling_the_view({.map = map}, {18, 2});
    for (int x = 0; x < 18; x += 2)
      letters += "?rgb"[(samples.at({x, 0}).color == red) + 2 * (samples.at({x, 0}).color == green) +
                        3 * (samples.at({x, 0}).color == blue)];
    return letters;
  };
  EXPECT_EQ(row(Wrap::repeat), "rgbrgbrgb");
  EXPECT_EQ(row(Wrap::mirror), "bgrrgbbgr");
  EXPECT_EQ(row(Wrap::clamp), "rrrrgbbbb");
}

TEST_P(Texturing, AMaskLetsWhatIsBehindShow) {
  const Texture half = must(Texture::create({2, 1, {Color{255, 0, 0, 100}, Color{255, 0, 0, 200}}}));
  for (const int cells : {1, 200}) {
    Scene scene = scene_of({.mesh = shapes::plane({Vec2{2}, cells, cells}),
                            .look = {.map = {.texture = half, .nearest = true}, .alpha = Alpha::mask}});
    scene.add({.mesh = shapes::plane({Vec2{2}}), .color = blue, .position = -axis::z});
    const Image image = pixels(scene, square_on, unlit, {150, 150}).to_image();
    for (int i = 0; i < 150 * 150; ++i) ASSERT_EQ(image.pixels[i], i % 150 < 75 ? blue : red) << i;
  }
}

TEST_P(Texturing, AlphaBlendsOnlyWhenAsked) {
  const Texture faint = must(Texture::create({1, 1, {Color{255, 0, 0, 100}}}));
  EXPECT_EQ(filling_the_view({.map = {faint}}, {4, 4}).at({1, 1}).color, red);
  EXPECT_EQ(filling_the_view({.map = {faint}, .alpha = Alpha::blend}, {4, 4}).at({1, 1}).color, Color(255, 0, 0, 100));
  EXPECT_EQ(filling_the_view({.color = black, .emissive = white, .emissive_map = {faint}}, {4, 4}).at({1, 1}).color,
            red);
}

TEST_P(Texturing, WildUvsReadNothingOutsideTheTexture) {
  for (const float wild : {NAN, INFINITY, -1e30F, 3e9F}) {
    MeshData mesh = shapes::plane({Vec2{2}}).data();
    mesh.uvs[0] = Vec2{wild};
    for (const Wrap wrap : {Wrap::repeat, Wrap::mirror, Wrap::clamp}) {
      const Surface look{.map = {must(Texture::create({3, 2, Array<Color>(6, green)})), wrap, wrap}};
      EXPECT_THAT(pixels(scene_of({.mesh = Mesh(mesh), .look = look}), square_on, unlit, {9, 9}).to_image().pixels,
                  testing::Each(green));
    }
  }
}

}  // namespace
}  // namespace diorama::test
