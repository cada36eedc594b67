// Axes, units and pivots of the formats that assimp reads.

#include <glm/gtc/matrix_transform.hpp>

#include "support.hpp"

namespace diorama::test {
namespace {

void expect_equal_bounds(const Model& model, const Extent& expected) {
  const Extent bounds = measure(model).bounds;
  EXPECT_LT(glm::distance(bounds.min, expected.min), 1e-4);
  EXPECT_LT(glm::distance(bounds.max, expected.max), 1e-4);
}

TEST(ImportedAxes, ColladaKeepsItsAxesAndIsInMetres) {
  for (const auto& [name, up] : {std::pair{"X_UP", axis::x}, {"Y_UP", axis::y}, {"Z_UP", axis::z}}) {
    const Model model = loaded(replaced(sample("box-inches.dae"), "Z_UP", name), "a.dae");
    EXPECT_EQ(model.up, up);
    EXPECT_EQ(model.unit, "m");
    expect_equal_bounds(model, {glm::dvec3{0}, glm::dvec3(2, 3, 4) * 0.0254});
  }
}

TEST(ImportedAxes, FbxKeepsItsAxes) {
  for (int up_axis = 0; up_axis < 3; ++up_axis) {
    const Model model =
        loaded(replaced(sample("pre-rotation.fbx"), R"("Integer", "",1)", std::format(R"("Integer", "",{})", up_axis)),
               "a.fbx");
    EXPECT_EQ(model.up, Mat3{1}[up_axis]);
    expect_equal_bounds(model, {{9, 0, 0}, {10, 4, 1}});
  }
}

TEST(ImportedAxes, ZUpFormatsKeepTheirAxes) {
  const Model box = loaded(sample("box.3ds"), "a.3ds");
  EXPECT_EQ(box.up, axis::z);
  expect_box(box);
  const Model face = loaded(
      "0\nSECTION\n2\nENTITIES\n0\n3DFACE\n8\n0\n10\n0\n20\n0\n30\n0\n11\n2\n21\n0\n31\n0\n"
      "12\n0\n22\n3\n32\n4\n13\n0\n23\n3\n33\n4\n0\nENDSEC\n0\nEOF\n",
      "a.dxf");
  EXPECT_EQ(face.up, axis::z);
  expect_equal_bounds(face, {{0, 0, 0}, {2, 3, 4}});
}

TEST(ImportedMaterials, AreDoubleSidedAndUncoloredByDefault) {
  const Model plain = loaded(sample("pre-rotation.fbx"), "a.fbx");
  EXPECT_EQ(parts(plain).at(0)->look.sides, Sides::both);
  EXPECT_FALSE(parts(loaded(sample("box-inches.dae"), "a.dae")).at(0)->look.color);
  const Model colored = loaded(
      "AC3Db\nMATERIAL \"red\" rgb 1 0 0 amb 0 0 0 emis 0 0 0 spec 0 0 0 shi 0 trans 0\nOBJECT poly\nnumvert 3\n"
      "0 0 0\n1 0 0\n0 1 0\nnumsurf 1\nSURF 0x0\nmat 0\nrefs 3\n0 0 0\n1 0 0\n2 0 0\nkids 0\n",
      "a.ac");
  EXPECT_EQ(parts(colored).at(0)->look.color, Color{0xff0000});
  EXPECT_EQ(parts(colored).at(0)->look.sides, Sides::both);
}

TEST(FbxPivots, AnimationFollowsTheFbxTransformChain) {
  const auto rotate = [](double degrees, glm::dvec3 axis) {
    return glm::rotate(glm::dmat4{1}, glm::radians(degrees), axis);
  };
  const auto translate = [](glm::dvec3 offset) { return glm::translate(glm::dmat4{1}, offset); };
  for (unsigned features = 0; features < 8; ++features) {
    SCOPED_TRACE(features);
    const double post_degrees = (features & 1) != 0 ? 30 : 0;
    const double pivot = (features & 2) != 0 ? 2 : 0;
    const double geometric_offset = (features & 4) != 0 ? 5 : 0;
    const std::string properties = std::format(R"(P: "PostRotation", "Vector3D", "Vector", "",{},0,0
P: "RotationPivot", "Vector3D", "Vector", "",{},0,0
P: "GeometricTranslation", "Vector3D", "Vector", "",0,{},0
P: "PreRotation")",
                                               post_degrees, pivot, geometric_offset);
    Model model = loaded(replaced(sample("pre-rotation.fbx"), R"(P: "PreRotation")", properties), "a.fbx");
    // Translation * pivot * pre-rotation * rotation * inverse post-rotation * inverse pivot * geometric transform.
    const auto compute_bounds = [&](double degrees) {
      const glm::dmat4 transform = translate({10 + pivot, 0, 0}) * rotate(90 + degrees, axis::z) *
                                   rotate(-post_degrees, axis::x) * translate({-pivot, geometric_offset, 0});
      Extent bounds;
      for (const Vec3& corner : box_corners)
        bounds.add(glm::dvec3(transform * glm::dvec4(corner * Vec3(2, 1 / 3.0, 0.25), 1)));
      return bounds;
    };
    expect_equal_bounds(model, compute_bounds(0));
    for (const double seconds : {0.0, 0.5, 1.0}) {
      ASSERT_TRUE(model.clips.at(0).apply(model.scene, seconds));
      expect_equal_bounds(model, compute_bounds(45 * seconds));
    }
  }
}

}  // namespace
}  // namespace diorama::test
