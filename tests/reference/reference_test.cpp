// Compares whole pictures with the files in images/. scripts/update-references regenerates them.

#include <diorama/formats/write.hpp>
#include <fstream>
#include <sstream>

#include "base/dispatch.hpp"
#include "reference/scenes.hpp"
#include "support/drawing.hpp"
#include "support/png.hpp"

namespace diorama::test {
namespace {

std::string get_reference_path(std::string_view name) { return std::format(SOURCE_DIRECTORY "/images/{}.png", name); }

Image read_png(const std::string& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error(path + " does not exist; run scripts/update-references");
  return decode_png((std::ostringstream() << file.rdbuf()).view());
}

/// Tolerates rounding anywhere, and a different coverage decision in a few pixels. A pixel's error is the largest
/// difference among its 8-bit channels.
testing::AssertionResult compare_images(const Image& actual, const Image& expected) {
  constexpr int max_rounding_error = 2;
  constexpr double max_outlier_fraction = 0.002;
  if (actual.width != expected.width || actual.height != expected.height)
    return testing::AssertionFailure() << "the sizes differ";
  double outlier_count = 0;
  for (std::size_t i = 0; i < actual.pixels.size(); ++i) {
    const Color a = actual.pixels[i], b = expected.pixels[i];
    const int error = std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
    if (error > max_rounding_error) ++outlier_count;
  }
  return testing::AssertionResult(outlier_count <= max_outlier_fraction * static_cast<double>(actual.pixels.size()))
         << outlier_count << " pixels differ by more than " << max_rounding_error;
}

class ReferenceImage : public testing::TestWithParam<ReferenceScene> {
 protected:
  ReferenceImage() { setenv("FONTCONFIG_FILE", SOURCE_DIRECTORY "/fonts.conf", 1); }
  ~ReferenceImage() override { chosen_instruction_set() = widest_instruction_set(); }
};

INSTANTIATE_TEST_SUITE_P(Scenes, ReferenceImage, testing::ValuesIn(get_reference_scenes()),
                         [](const auto& each) { return std::string(each.param.name); });

TEST_P(ReferenceImage, MatchesOnEveryInstructionSet) {
  const std::string path = get_reference_path(GetParam().name);
  if (std::getenv("DIORAMA_UPDATE_REFERENCES")) must(write_file(path, must(encode_png(GetParam().render()))));
  const Image expected = read_png(path);
  for (const std::int64_t target : OnEachTarget::targets()) {
    chosen_instruction_set() = static_cast<InstructionSet>(target);
    const Image actual = GetParam().render();
    if (const auto comparison = compare_images(actual, expected); !comparison) {
      const std::string actual_path =
          std::format(BINARY_DIRECTORY "/{}-{}.png", GetParam().name, instruction_set_names.at(target));
      must(write_file(actual_path, must(encode_png(actual))));
      ADD_FAILURE() << comparison.message() << "\nexpected: " << path << "\nactual:   " << actual_path;
    }
  }
}

TEST(ImageComparison, ToleratesRoundingButNotShiftOrExposure) {
  for (const ReferenceScene& scene : get_reference_scenes()) {
    const Image image = read_png(get_reference_path(scene.name));
    Image rounded = image, shifted = image, darkened = image;
    for (Color& pixel : rounded.pixels) pixel.g ^= 1;
    std::ranges::rotate(shifted.pixels, shifted.pixels.begin() + 1);
    for (Color& pixel : darkened.pixels) pixel = mix(pixel, Color{0x000000}, 0.03F);
    EXPECT_TRUE(compare_images(rounded, image)) << scene.name;
    EXPECT_FALSE(compare_images(shifted, image)) << scene.name;
    EXPECT_FALSE(compare_images(darkened, image)) << scene.name;
  }
}

}  // namespace
}  // namespace diorama::test
