// What is visible of a glTF file, and in which colour.

#include <diorama/render/renderer.hpp>
#include <diorama/scene/parts.hpp>

#include "glb.hpp"

namespace diorama::test {
namespace {

/// Mesh 0 is a triangle around the origin that faces +z. It has `material`, and is bound to joint 0 of any skin.
Model load_triangle(std::string_view material, std::string_view members = R"("nodes":[{"mesh":0}])") {
  return Glb()
      .add<float>("VEC3", {-2, -1, 0, 2, -1, 0, 0, 2, 0})
      .add("VEC4", std::vector<std::uint8_t>(12))
      .add<float>("VEC4", {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0})
      .load(std::format(R"("materials":[{}],
          "meshes":[{{"primitives":[{{"attributes":{{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2}}{}}}]}}],{})",
                        material, material.empty() ? "" : R"(,"material":0)", members));
}

/// Whether the origin is covered when seen from +z, and from -z.
std::array<bool, 2> pick_from_both_sides(const Model& model, RenderOptions options = {}) {
  options.size = {1, 1};
  const auto is_covered = [&](float z) {
    return Renderer()
        .pick(model.scene, {.eye = {0, 0, z}, .lens = Perspective{5}}, options, {0, 0})
        .value()
        .has_value();
  };
  return {is_covered(3), is_covered(-3)};
}

TEST(GltfSides, BackFacesAreCulledUnlessDoubleSided) {
  EXPECT_THAT(pick_from_both_sides(load_triangle("{}")), ElementsAre(true, false));
  EXPECT_THAT(pick_from_both_sides(load_triangle(R"({"doubleSided":false})")), ElementsAre(true, false));
  EXPECT_THAT(pick_from_both_sides(load_triangle(R"({"doubleSided":true})")), ElementsAre(true, true));
  EXPECT_THAT(pick_from_both_sides(load_triangle("")), ElementsAre(true, true));
  EXPECT_THAT(pick_from_both_sides(load_triangle("{}"), {.double_sided = true}), ElementsAre(true, true));
}

TEST(GltfSides, ReflectionsKeepTheFrontFace) {
  for (const std::string nodes :
       {R"("nodes":[{"mesh":0,"scale":SCALE}])", R"("nodes":[{"scale":SCALE,"children":[1]},{"mesh":0}])",
        R"("nodes":[{"scale":SCALE},{"mesh":0,"skin":0}],"skins":[{"joints":[0]}])"}) {
    const auto pick = [&](std::string_view scale) {
      return pick_from_both_sides(load_triangle("{}", replaced(nodes, "SCALE", scale)));
    };
    EXPECT_THAT(pick("[-1,1,1]"), ElementsAre(true, false)) << nodes;
    EXPECT_THAT(pick("[-1,-1,1]"), ElementsAre(true, false)) << nodes;
    EXPECT_THAT(pick("[1,1,-1]"), ElementsAre(false, true)) << nodes;
  }
}

TEST(GltfMaterials, TheDefaultBaseColorIsWhite) {
  EXPECT_EQ(parts(load_triangle("{}"))[0]->look.color, Color{0xffffff});
  EXPECT_EQ(parts(load_triangle(R"({"extensions":{"KHR_materials_pbrSpecularGlossiness":{}}})"))[0]->look.color,
            Color{0xffffff});
  EXPECT_FALSE(parts(load_triangle(""))[0]->look.color);
}

TEST(GltfMaterials, UnlitIgnoresEmission) {
  const Model model = load_triangle(
      R"({"emissiveFactor":[0,1,0],"emissiveTexture":{"index":9},"extensions":{"KHR_materials_unlit":{}}})");
  EXPECT_EQ(parts(model)[0]->look.emissive, Color{0x000000});
  EXPECT_THAT(model.warnings, IsEmpty());
  EXPECT_EQ(
      parts(load_triangle(R"({"emissiveFactor":[0,1,0],"extensions":{"KHR_materials_unlit":{}}})"))[0]->look.emissive,
      Color{0x000000});
}

TEST(GltfNodeVisibility, HidesDescendantsAndLightsButNotCameras) {
  Model model = load_triangle("{}", R"("extensionsRequired":["KHR_node_visibility"],
      "cameras":[{"type":"perspective","perspective":{"yfov":1}}],
      "extensions":{"KHR_lights_punctual":{"lights":[{"type":"directional"}]}},
      "nodes":[{"name":"shown","mesh":0,"extensions":{"KHR_node_visibility":{}}},
      {"children":[2],"translation":[0,0,9],"extensions":{"KHR_node_visibility":{"visible":false}}},
      {"mesh":0,"camera":0,"extensions":{"KHR_node_visibility":{"visible":true},"KHR_lights_punctual":{"light":0}}}])");
  EXPECT_THAT(model.warnings, IsEmpty());
  EXPECT_THAT(parts_of(model.scene), ElementsAre(testing::Field(&NamedPart::name, "shown")));
  EXPECT_EQ(measure(model).bounds.max.z, 0);
  EXPECT_EQ(model.cameras.size(), 1U);
  EXPECT_FALSE(model.scene.find("fill light")) << "without a visible light, the default lights apply";
}

TEST(GltfNodeVisibility, WarnsIfNothingIsVisible) {
  const Model model =
      load_triangle("{}", R"("nodes":[{"mesh":0,"extensions":{"KHR_node_visibility":{"visible":false}}}])");
  EXPECT_THAT(model.warnings, ElementsAre(HasSubstr("every mesh is hidden")));
}

}  // namespace
}  // namespace diorama::test
