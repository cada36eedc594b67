#include <numbers>
#include <random>

#include "archive_writers.hpp"
#include "support.hpp"

namespace diorama::test {
namespace {

constexpr double unit_disk_area = std::numbers::pi, unit_ball_volume = 4 * std::numbers::pi / 3;
constexpr std::string_view axis_vertices =
    "<vertex x='0' y='0' z='0'/><vertex x='0' y='0' z='10'/><vertex x='50' y='0' z='0'/>";

std::string make_lattice_package(std::string_view attributes, std::string_view beams, std::string_view balls = "",
                                 std::string_view vertices = axis_vertices) {
  return make_zip({{"3D/3dmodel.model", std::format(R"(<model requiredextensions='b b2'
    xmlns:b='http://schemas.microsoft.com/3dmanufacturing/beamlattice/2017/02'
    xmlns:b2='http://schemas.microsoft.com/3dmanufacturing/beamlattice/balls/2020/07'><resources>
    <m:colorgroup id='5'><m:color color='#FF0000'/><m:color color='#00FF00'/><m:color color='#0000FF'/></m:colorgroup>
    <object id='2'><mesh><vertices>{}</vertices><triangles><triangle v1='0' v2='1' v3='2'/></triangles></mesh></object>
    <object id='1' pid='5' pindex='0'><mesh><vertices>{}</vertices>
    <b:beamlattice {}><b:beams>{}</b:beams><b2:balls>{}</b2:balls></b:beamlattice></mesh></object>
    </resources><build><item objectid='1'/></build></model>)",
                                                    axis_vertices, vertices, attributes, beams, balls)}});
}

Measures measure_lattice(std::string_view attributes, std::string_view beams, std::string_view balls = "") {
  return measure(loaded(make_lattice_package(attributes, beams, balls), "a"));
}

/// An inscribed polyhedron of 24 segments has at least 97% of the exact volume.
void expect_solid(const Measures& measures, double volume, double min_z, double max_z) {
  EXPECT_THAT(measures.volume.value_or(0), AllOf(testing::Gt(0.97 * volume), testing::Lt(volume)));
  EXPECT_NEAR(measures.bounds.min.z, min_z, 1e-5);
  EXPECT_NEAR(measures.bounds.max.z, max_z, 1e-5);
}

TEST(BeamLattice, CapsAndRadiiFollowTheSpecification) {
  expect_solid(measure_lattice("radius='1'", "<b:beam v1='0' v2='1'/>"), 10 * unit_disk_area + unit_ball_volume, -1,
               11);
  expect_solid(measure_lattice("radius='1' cap='butt'", "<b:beam v1='0' v2='1' r1='2'/>"), 40 * unit_disk_area, 0, 10);
  const double frustum = unit_disk_area * 10 / 3 * (1 + 3 + 9);
  expect_solid(measure_lattice("radius='9' cap='butt'", "<b:beam v1='0' v2='1' r1='1' r2='3' cap2='hemisphere'/>"),
               frustum + 27 * unit_ball_volume / 2, 0, 13);
  expect_solid(measure_lattice("radius='9'", "<b:beam v1='1' v2='0' r1='3' r2='1' cap1='butt'/>"),
               frustum + unit_ball_volume / 2, -1, 10);
}

TEST(BeamLattice, ASphereCapExtendsToBothSidesOfItsVertex) {
  for (const char* radii : {"r1='20' r2='1'", "r1='20'"}) {
    const auto get_top = [&](const char* cap) {
      const std::string beam = std::format("<b:beam v1='0' v2='1' {} cap1='{}'/>", radii, cap);
      return measure_lattice("radius='1' cap='butt'", beam).bounds.max.z;
    };
    EXPECT_NEAR(get_top("sphere"), 20, 1e-5);
    EXPECT_NEAR(get_top("hemisphere"), 10, 1e-5);
  }
}

TEST(BeamLattice, BallModeSelectsTheVertices) {
  const auto measure_mode = [](const char* mode) {
    return measure_lattice(std::format("radius='1' cap='butt' b2:ballradius='2' b2:ballmode='{}'", mode),
                           "<b:beam v1='0' v2='1'/>", "<b2:ball vindex='1' r='3'/>");
  };
  expect_solid(measure_mode("none"), 10 * unit_disk_area, 0, 10);
  EXPECT_EQ(std::pair(measure_mode("mixed").bounds.min.z, measure_mode("mixed").bounds.max.z), std::pair(0.0, 13.0));
  const Extent all = measure_mode("all").bounds;
  EXPECT_LT(glm::distance(all.min, glm::dvec3(-3, -3, -2)), 1e-5);
  EXPECT_LT(glm::distance(all.max, glm::dvec3(3, 3, 13)), 1e-5);  // Vertex 2 ends no beam.
}

TEST(BeamLattice, BeamsUnderMinlengthAreIgnored) {
  const std::string beams = "<b:beam v1='0' v2='1'/><b:beam v1='0' v2='2'/><b:beam v1='1' v2='1'/>";
  EXPECT_NEAR(measure_lattice("radius='1' minlength='10.5'", beams).bounds.max.z, 1, 1e-5);
  EXPECT_NEAR(measure_lattice("radius='1' minlength='10'", beams).bounds.max.z, 11, 1e-5);
}

TEST(BeamLattice, ColorsComeFromTheBeamThenTheLatticeThenTheObject) {
  const auto get_end_colors = [](const std::string& lattice, const std::string& beam) {
    const Model model =
        loaded(make_lattice_package("radius='1' " + lattice, "<b:beam v1='0' v2='1' " + beam + "/>"), "a");
    const Array<Color>& colors = parts(model).at(0)->mesh.data().colors;
    const Color uniform = parts(model)[0]->look.color.value_or(Color{});
    return colors.empty() ? std::array{uniform, uniform} : std::array{colors.front(), colors.back()};
  };
  EXPECT_THAT(get_end_colors("", ""), ElementsAre(Color{0xff0000}, Color{0xff0000}));
  EXPECT_THAT(get_end_colors("pid='5' pindex='1'", ""), ElementsAre(Color{0x00ff00}, Color{0x00ff00}));
  EXPECT_THAT(get_end_colors("pid='5' pindex='1'", "p1='2'"), ElementsAre(Color{0x0000ff}, Color{0x0000ff}));
  EXPECT_THAT(get_end_colors("", "pid='5' p1='2' p2='1'"), ElementsAre(Color{0x0000ff}, Color{0x00ff00}));
}

TEST(BeamLattice, ABeamInAnyDirectionIsAClosedOutwardSurface) {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> coordinate(-10, 10);
  for (int round = 0; round < 20; ++round) {
    const glm::dvec3 end{coordinate(random), coordinate(random), coordinate(random)};
    const std::string vertices =
        std::format("<vertex x='0' y='0' z='0'/><vertex x='{}' y='{}' z='{}'/>", end.x, end.y, end.z);
    const Model model = loaded(make_lattice_package("radius='1'", "<b:beam v1='0' v2='1'/>", "", vertices), "a");
    const MeshData& mesh = parts(model).at(0)->mesh.data();
    double signed_volume = 0;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
      signed_volume += glm::determinant(Mat3(mesh.positions[mesh.indices[i]], mesh.positions[mesh.indices[i + 1]],
                                             mesh.positions[mesh.indices[i + 2]])) /
                       6;
    }
    EXPECT_TRUE(measure(model).watertight());
    EXPECT_NEAR(signed_volume / (glm::length(end) * unit_disk_area + unit_ball_volume), 0.985, 0.015);
  }
}

TEST(BeamLattice, SolidsThatShareAVertexStayWatertight) {
  const std::string vertices = std::string(axis_vertices) + "<vertex x='0' y='0' z='20'/>";
  const std::string beams = "<b:beam v1='0' v2='1'/><b:beam v1='1' v2='3'/><b:beam v1='0' v2='2'/>";
  for (const char* attributes : {"radius='1'", "radius='1' cap='butt'", "radius='1' ballmode='all' ballradius='1'"})
    EXPECT_TRUE(measure(loaded(make_lattice_package(attributes, beams, "", vertices), "a")).watertight()) << attributes;
}

TEST(BeamLattice, AClippedLatticeIsNeverDrawnUnclipped) {
  const std::string clipped = "radius='1' clippingmode='inside' clippingmesh='2'";
  EXPECT_EQ(measure_lattice(clipped + " representationmesh='2'", "<b:beam v1='0' v2='1'/>").area, 250);
  EXPECT_THAT(get_load_error(make_lattice_package(clipped, "<b:beam v1='0' v2='1'/>"), "a"),
              HasSubstr("clippingmode 'inside'"));
}

TEST(BeamLattice, InvalidAttributesAreNamed) {
  for (const auto& [beam, cause] : {std::pair{"v2='3'", "index 3 is not one of the 3 vertices"},
                                    {"v2='1' r1='-1'", "the r1 of a <b:beam> is -1"},
                                    {"v2='1' r1='nan'", "the r1 of a <b:beam> is"},
                                    {"v2='1' cap2='round'", "the cap2 of a <b:beam> is 'round'"}}) {
    EXPECT_THAT(get_load_error(make_lattice_package("radius='1'", std::format("<b:beam v1='0' {}/>", beam)), "a"),
                HasSubstr(std::format("line 7: {}", cause)));
  }
}

TEST(BeamLattice, ALargeLatticeTakesSixteenTrianglesABeam) {
  constexpr std::size_t beam_count = 20'000;
  std::string vertices = "<vertex x='0' y='0' z='0'/>", beams;
  for (std::size_t i = 1; i <= beam_count; ++i) {
    vertices += std::format("<vertex x='{}' y='{}' z='0'/>", i, i % 2);
    beams += std::format("<b:beam v1='{}' v2='{}'/>", i - 1, i);
  }
  const Model model =
      load_bytes(make_lattice_package("radius='0.1'", beams, "", vertices), "a", {.smooth = false}).value();
  EXPECT_EQ(parts(model).at(0)->mesh.data().primitive_count(), 16 * beam_count);
}

TEST(BeamLattice, RepeatedBeamsCannotAmplifyASmallFile) {
  expect_over_limit(make_lattice_package("radius='1'", repeat_text("<b:beam v1='0' v2='1'/>", 400'000)), "beams");
}

}  // namespace
}  // namespace diorama::test
