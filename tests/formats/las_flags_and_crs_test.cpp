// Withheld points and coordinate reference systems in LAS.

#include "app/info.hpp"
#include "support.hpp"

namespace diorama::test {
namespace {

struct LasTestPoint {
  glm::dvec3 position;
  std::uint8_t flags = 0;  ///< Byte 15 of the record.
};

struct LasTestFile {
  std::vector<LasTestPoint> points;
  std::uint8_t minor_version = 2, format = 0;
  std::uint16_t crs_record_id = 0;
  std::string crs{};
  bool is_crs_extended = false;

  /// Follows the LAS 1.4 specification.
  std::string serialize() const {
    const glm::dvec3 scale(1e-7, 1e-7, 1e-3);
    const std::uint16_t record_size = format >= 6 ? 30 : 20;
    std::string file(minor_version >= 4 ? 375 : 227, '\0');
    const auto write_at = [&](std::size_t offset, const auto&... values) {
      file.replace(offset, (sizeof(values) + ...), bytes_of(values...));
    };
    const auto append_crs = [&](auto payload_size) {
      file += std::string("\0\0LASF_Projection\0", 18) + bytes_of(crs_record_id, payload_size) + std::string(32, '\0') +
              crs;
    };
    file.replace(0, 4, "LASF");
    write_at(24, std::uint8_t{1}, minor_version);
    write_at(94, static_cast<std::uint16_t>(file.size()));
    const std::uint32_t record_count = !crs.empty() && !is_crs_extended;
    if (record_count > 0) append_crs(static_cast<std::uint16_t>(crs.size()));
    write_at(96, static_cast<std::uint32_t>(file.size()), record_count, format, record_size,
             static_cast<std::uint32_t>(points.size()));
    write_at(131, scale);
    for (const auto& [position, flags] : points) {
      file += bytes_of(glm::ivec3(glm::round(position / scale))) + std::string(record_size - 12, '\0');
      write_at(file.size() - record_size + 15, flags);
    }
    if (!is_crs_extended) return file;
    write_at(235, std::uint64_t{file.size()}, 1U);
    append_crs(std::uint64_t{crs.size()});
    return file;
  }
};

std::string make_geo_keys(std::initializer_list<std::array<std::uint16_t, 2>> keys) {
  std::string payload = bytes_of(std::array<std::uint16_t, 4>{1, 1, 0, static_cast<std::uint16_t>(keys.size())});
  for (const auto [key, value] : keys) payload += bytes_of(std::array<std::uint16_t, 4>{key, 0, 1, value});
  return payload;
}

Model load_geographic(std::vector<LasTestPoint> points) {
  const LasTestFile file{.points = std::move(points), .crs_record_id = 34735, .crs = make_geo_keys({{1024, 2}})};
  return loaded(file.serialize(), "a.las");
}

TEST(LasWithheld, PointsAreLeftOutInBothFormatFamilies) {
  const std::vector<LasTestPoint> points{{{0, 0, 1}, 0x80}, {{0, 0, 2}, 0x7b}, {{0, 0, 3}, 0x04}};
  const auto get_z_range = [&](std::uint8_t minor_version, std::uint8_t format) {
    const Extent bounds = measure(loaded(LasTestFile{points, minor_version, format}.serialize(), "a.las")).bounds;
    return std::pair(bounds.min.z, bounds.max.z);
  };
  EXPECT_EQ(get_z_range(2, 0), std::pair(2.0, 3.0));
  EXPECT_EQ(get_z_range(4, 0), std::pair(2.0, 3.0));
  EXPECT_EQ(get_z_range(4, 6), std::pair(1.0, 2.0));
  EXPECT_EQ(get_z_range(0, 0), std::pair(1.0, 3.0)) << "LAS 1.0 has no flags";
  EXPECT_THAT(get_load_error(LasTestFile{{points[0]}}.serialize(), "a.las"), HasSubstr("withheld"));
}

TEST(LasCrs, GeoKeysAndWktIdentifyDegreesAndTheVerticalUnit) {
  const std::string geographic = R"(GEOGCS["WGS 84",DATUM["WGS_1984"],UNIT["degree",0.0174532925199433]])";
  const std::string geographic_2 = R"(GEOGCRS["WGS 84", CS[ellipsoidal, 2], ANGLEUNIT["degree",0.0174532925199433]])";
  // The expected height is 0 where the coordinates are not geographic.
  for (const auto& [crs, height] : std::initializer_list<std::pair<std::string, double>>{
           {make_geo_keys({{1024, 2}, {2048, 4326}}), 100},
           {make_geo_keys({{2048, 4269}, {4099, 9002}}), 30.48},
           {make_geo_keys({{1024, 1}, {2048, 4326}, {3072, 32632}}), 0},
           {geographic, 100},
           {geographic_2, 100},
           {"COMPD_CS[\"a\"," + geographic + R"(,VERT_CS["NAVD88",UNIT["foot",0.3048]]])", 30.48},
           {"PROJCS[\"a\"," + geographic + "]", 0},
           {"PROJCRS[\"a\",BASE" + geographic_2 + "]", 0}}) {
    for (const bool is_extended : {false, true}) {
      const std::uint16_t record_id = crs[0] == 1 ? 34735 : 2112;
      const LasTestFile file{{{{9, 0, 0}}, {{9.01, 0.01, 100}}}, 4, 6, record_id, crs, is_extended};
      const Model model = loaded(file.serialize(), "a.las");
      // At the equator, a degree is 111,319 m of longitude and 110,574 m of latitude; UTM scales both by 0.9996.
      const glm::dvec3 expected = height > 0 ? glm::dvec3(1112.75, 1105.30, height) : glm::dvec3(0.01, 0.01, 100);
      EXPECT_LT(glm::distance(measure(model).bounds.size(), expected), 0.01) << crs;
      EXPECT_EQ(model.unit, height > 0 ? "m" : "");
    }
  }
}

TEST(LasCrs, UtmCoordinatesMatchProj) {
  for (const auto& [degrees, meters, name] : std::initializer_list<std::tuple<glm::dvec3, glm::dvec3, std::string>>{
           {{10, 45, 0}, {578'815.303, 4'983'436.768, 0}, "UTM zone 32N"},
           {{-70.66, -33.45, 0}, {345'713.154, 6'297'592.028, 0}, "UTM zone 19S"},
           {{23.9, 78.2, 0}, {566'177.110, 8'682'329.601, 0}, "UTM zone 34N"}}) {
    const Model model = load_geographic({{degrees}});
    EXPECT_LT(glm::distance(measure(model).bounds.min, meters), 0.002);
    EXPECT_THAT(app::describe(model), HasSubstr("Projection  " + name));
  }
}

TEST(LasCrs, ProportionsHoldAcrossTheAntimeridianAndOutsideUtm) {
  EXPECT_NEAR(measure(load_geographic({{{179.995, 0, 0}}, {{-179.995, 0, 0}}})).bounds.size().x, 1113.2, 2);
  // At 85 degrees, a degree is 9,735 m of longitude and 111,685 m of latitude.
  EXPECT_LT(glm::distance(measure(load_geographic({{{10, 84.995, 0}}, {{10.1, 85.005, 0}}})).bounds.size(),
                          {973.5, 1116.85, 0}),
            0.1);
  EXPECT_NEAR(measure(load_geographic({{{-170, 0, 0}}, {{0, 0, 0}}, {{170, 0, 0}}})).bounds.size().x, 340 * 111'319.49,
              5);
  EXPECT_EQ(load_geographic({{{10, 200, 0}}}).projection, "") << "200 is no latitude";
}

}  // namespace
}  // namespace diorama::test
