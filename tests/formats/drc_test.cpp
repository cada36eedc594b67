#include "support.hpp"

namespace diorama::test {
namespace {

void expect_sample_colors(const MeshData& mesh) {
  ASSERT_EQ(mesh.colors.size(), mesh.positions.size());
  for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
    const Color color = mesh.colors[i];
    EXPECT_EQ(Vec3(color.r, color.g, color.b), mesh.positions[i] * Vec3(100, 50, 10));
  }
}

TEST(Drc, IsDetectedByContent) {
  const Model model = loaded(sample("box.drc"), "-");
  EXPECT_EQ(model.format, "drc");
  expect_box(model);
}

TEST(Drc, ReadsMeshColorsAndNormals) {
  const Model model = loaded(sample("box-colors.drc"), "a.drc");
  expect_box(model);
  const MeshData& mesh = parts(model).at(0)->mesh.data();
  expect_sample_colors(mesh);
  for (std::size_t i = 0; i < mesh.positions.size(); ++i)
    EXPECT_NEAR(mesh.normals.at(i).x, mesh.positions[i].x - 1, 0.01);
}

TEST(Drc, ReadsPointClouds) {
  const Model model = loaded(sample("box-points.drc"), "a.drc");
  EXPECT_EQ(measure(model).points, 8U);
  EXPECT_EQ(measure(model).bounds.max, glm::dvec3(2, 3, 4));
  expect_sample_colors(parts(model).at(0)->mesh.data());
}

TEST(Drc, ReportsTruncation) {
  EXPECT_THAT(get_load_error(sample("box.drc").substr(0, 40), "a.drc"), HasSubstr("a.drc: its Draco data are damaged"));
}

}  // namespace
}  // namespace diorama::test
