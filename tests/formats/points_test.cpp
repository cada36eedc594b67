#include <random>

#include "support.hpp"

namespace diorama::test {
namespace {

void expect_points(std::string_view text, const std::vector<Vec3>& expected, const char* name = "a.csv") {
  SCOPED_TRACE(text);
  const Model model = loaded(text, name);
  EXPECT_THAT(parts(model)[0]->mesh.data().positions, testing::ElementsAreArray(expected));
  EXPECT_THAT(model.warnings, IsEmpty());
}

Color first_color(std::string_view text) { return parts(loaded(text, "a.xyz"))[0]->mesh.data().colors.at(0); }

TEST(Tables, KeepLineBreaksInQuotesAllThroughALargeFile) {
  std::string text = "x,y,z,note\n";
  std::vector<Vec3> points;
  for (int i = 0; i < 40'000; ++i) {
    text += std::to_string(i % 7) + ",2,3,\"moved from\n4,5,6,at noon\nand left there for the rest of the day\"\n";
    points.emplace_back(i % 7, 2, 3);
  }
  const Model model = loaded(text, "a.csv");
  EXPECT_TRUE(std::ranges::equal(parts(model)[0]->mesh.data().positions, points));
}

TEST(Tables, ReadTheSameHoweverTheyAreSaved) {
  for (const char* text : {"1.5 2 3\n4 5 -6\n", "  1.5\t 2  3\r\n\r\n4 5 -6", "1.5,2,3\r4,5,-6\r",
                           "1.5, 2, 3,\n,,,\n4, 5, -6,\n", "1,5;2;3\n4;5;-6\n", "1,5 2 3\n4 5 -6\n",
                           "1.5|2|3\n4|5|-6\n", "\xEF\xBB\xBFx,y,z\n\"1,5\",\"2\",\"3\"\n4,5,-6\n",
                           "Survey of 2024\nsep=;\n\nZ (m);Y (m);X (m)\n3;2;1.5\n-6;5;4\n",
                           "\tx\ty\tz\n0\t1.5\t2\t3\n1\t4\t5\t-6\n", "//Time X Y Z\n9 1.5 2 3\n# paused\n9 4 5 -6\n",
                           "Point,Northing,Easting,Elevation,Code\n7,2,1.5,3,\"oak, old\"\n9,5,4,-6,wall\n",
                           "x,y,z\n1.5,2,3\nx,y,z\n4,5,-6\n", "1\n1.5 2 3 -900\n1\n4 5 -6 -900\n",
                           "2\nwater\nO 1.5 2 3\nH 4 5 -6\n", "time,z,y,x\ns,m,m,m\n0,3,2,1.5\n1,-6,5,4\n",
                           "x y z\n\"1\" 1.5 2 3\n\"2\" 4 5 -6\n", "1.5e0 +2 3.\n4 5 -6\n"}) {
    expect_points(text, {{1.5, 2, 3}, {4, 5, -6}});
  }
  expect_points("1 7 7 7\n2 8 8 8\n3 9 9 9\n", {Vec3(7), Vec3(8), Vec3(9)}, "-");
}

TEST(Tables, WhatIsAmbiguousOrDamagedIsRefusedWithItsLine) {
  EXPECT_THAT(get_load_error("x,y,z\n1,5,2,3\n4,5,5,6\n", "a.csv"), AllOf(HasSubstr("line 1"), HasSubstr("decimal")));
  EXPECT_THAT(get_load_error("1,2,3\n1,2,3\n1,5,2,3\n", "a.csv"), HasSubstr("line 3: it has 4 fields"));
  EXPECT_THAT(get_load_error("1.5;2;3\n1,234;5;6\n", "a.csv"),
              AllOf(HasSubstr("line 2: '1,234'"), HasSubstr("thousands")));
  EXPECT_THAT(get_load_error("\"1,234.5\",2,3,4\n\"1,234.5\",2,3,4\n", "a.csv"), HasSubstr("line 1: '1,234.5'"));
  EXPECT_THAT(get_load_error("1 2 oops\n1 2 3\n4 5 6\n", "a.xyz"), HasSubstr("line 1: 'oops'"));
  EXPECT_THAT(get_load_error("1 2 3\n4 5 6\n7 8", "a.xyz"), HasSubstr("line 3: it has 2 of the 3"));
  EXPECT_THAT(get_load_error("name,age\nAda,36\n", "a.csv"), HasSubstr("three numbers"));
}

TEST(Tables, RowsWithGapsAreLeftOutWithAWarning) {
  const Model model = loaded("x,y,z\n1,2,3\n1,,3\n1,2,\nNA,2,3\n1,nan,3\n4,5,6\n", "a.csv");
  EXPECT_EQ(measure(model).points, 2U);
  EXPECT_THAT(model.warnings, ElementsAre(HasSubstr("4 ")));
}

TEST(Tables, ColoursAreFoundByNameOrByPlace) {
  for (const char* text :
       {"0 0 0 255 51 0\n", "0 0 0 1 0.2 0.1\n", "1\n0 0 0 -800 255 51 0\n", "0 0 0 255 51 0 255\n",
        "0 0 0 17 255 51 0\n", "0 0 0 0 0 1 255 51 0\n", "Blue,Green,Red,x,y,z\n0,13107,65535,0,0,0\n"}) {
    const Color color = first_color(text);
    EXPECT_EQ(std::pair(+color.r, +color.g), std::pair(255, 51)) << text;
  }
  EXPECT_EQ(first_color("0 0 0 0.6 0.8 0\n"), first_color("0 0 0\n")) << "a normal is no colour";
}

std::string random_cloud(std::size_t count, const glm::dvec3& corner) {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> side(0, 10);
  std::string text;
  for (std::size_t i = 0; i < count; ++i) {
    text += std::format("{:.3f} {:.3f} {:.3f}\n", corner.x + side(random), corner.y + side(random),
                        corner.z + side(random));
  }
  return text;
}

TEST(Clouds, WithoutColoursGetLighterWithHeight) {
  for (const Vec3 up : {axis::z, axis::x}) {
    const Model model = load_bytes(random_cloud(200, {0, 0, 0}), "a.xyz", {.up = up}).value();
    const MeshData& points = parts(model)[0]->mesh.data();
    const auto lightness = [&](std::size_t i) {
      return glm::dot(Vec3(to_linear(points.colors[i])), {0.21F, 0.72F, 0.07F});
    };
    for (std::size_t i = 1; i < points.positions.size(); ++i) {
      const float rise = glm::dot(points.positions[i] - points.positions[i - 1], up);
      EXPECT_TRUE(std::abs(rise) < 1 || (rise > 0) == (lightness(i) > lightness(i - 1)));
    }
    EXPECT_FALSE(model.focus);
  }
}

TEST(Clouds, StraysSpoilNeitherTheViewNorTheMillimetres) {
  const std::string text = random_cloud(20'000, {512345, 6543210, 100});
  const Model model = loaded("0 0 0\n" + text + "9e6 9e6 0\n512349.001 6543215.002 105.003\n", "a.xyz");
  EXPECT_EQ(measure(model).bounds.max.x, 9e6);
  ASSERT_TRUE(model.focus);
  EXPECT_LT(glm::distance(model.focus->size(), Vec3(10)), 0.1);
  EXPECT_LT(glm::distance(glm::dvec3(parts(model)[0]->mesh.data().positions.back()) + model.origin,
                          {512349.001, 6543215.002, 105.003}),
            1e-5);
}

TEST(Clouds, PointsWithNoReturnDoNotAffectTheView) {
  std::string zeros;
  for (int i = 0; i < 900; ++i) zeros += "0 0 0\n";
  const Model distant = loaded(zeros + random_cloud(100, {500000, 4000000, 100}), "a.xyz");
  EXPECT_EQ(measure(distant).points, 100U);
  EXPECT_LT(glm::distance(measure(distant).bounds.min, {500000, 4000000, 100}), 1);
  EXPECT_THAT(distant.warnings, ElementsAre(HasSubstr("900 points at 0 0 0")));

  const Model nearby = loaded(random_cloud(100, {40, 0, 0}) + zeros, "a.xyz");
  EXPECT_EQ(measure(nearby).points, 1000U);
  ASSERT_TRUE(nearby.focus);
  EXPECT_LT(glm::distance(nearby.focus->size(), Vec3(10)), 1);
  EXPECT_EQ(measure(loaded("0 0 0\n0 0 0\n900 900 900\n901 901 901\n", "a.xyz")).points, 4U);
}

/// Two points, laid out by the LAS 1.2 or 1.4 specification.
std::string las(std::uint8_t format, std::uint16_t record_size, std::size_t color_offset, std::uint16_t full) {
  const bool is_1_4 = format >= 6;
  std::string file(is_1_4 ? 375 : 227, '\0');
  const auto put = [&](std::size_t offset, const auto&... values) {
    file.replace(offset, (sizeof(values) + ...), bytes_of(values...));
  };
  file.replace(0, 4, "LASF");
  put(24, std::uint8_t{1}, std::uint8_t(is_1_4 ? 4 : 2));
  put(96, static_cast<std::uint32_t>(file.size()), 0U, format, record_size, is_1_4 ? 0U : 2U);
  put(131, glm::dvec3(0.001), glm::dvec3(500000, 6000000, 0));
  if (is_1_4) put(247, std::uint64_t{2});
  for (const glm::ivec3 point : {glm::ivec3(1, -2, 3), glm::ivec3(100001, 200002, 3003)}) {
    file.append(record_size, '\0');
    put(file.size() - record_size, point);
    if (color_offset > 0)
      put(file.size() - record_size + color_offset, full, std::uint16_t(full / 5), std::uint16_t{0});
  }
  return file;
}

TEST(Las, ReadsPointsAndColoursOfEitherDepth) {
  for (const std::string& file : {las(2, 26, 20, 65535), las(3, 40, 28, 255), las(7, 36, 30, 65535)}) {
    const Model model = loaded(file, "a");
    EXPECT_LT(glm::distance(measure(model).bounds.min, {500000.001, 5999999.998, 0.003}), 1e-8);
    EXPECT_LT(glm::distance(measure(model).bounds.max, {500100.001, 6000200.002, 3.003}), 1e-8);
    EXPECT_THAT(parts(model)[0]->mesh.data().colors, testing::Each(Color{0xff3300}));
  }
  EXPECT_EQ(parts(loaded(las(2, 26, 20, 0), "a"))[0]->mesh.data().colors,
            parts(loaded(las(0, 20, 0, 0), "a"))[0]->mesh.data().colors)
      << "all black is no colour";
}

TEST(Las, DamageAndCompressionAreNamed) {
  EXPECT_THAT(get_load_error(las(0, 20, 0, 0).substr(0, 250), "a"),
              HasSubstr("byte 250: the file ends after 1 of the 2 points"));
  EXPECT_THAT(get_load_error(las(3, 20, 0, 0), "a"), HasSubstr("byte 105"));
  EXPECT_THAT(get_load_error(las(0x83, 34, 0, 0), "a.las"), AllOf(HasSubstr("LAZ"), HasSubstr("laszip")));
}

}  // namespace
}  // namespace diorama::test
