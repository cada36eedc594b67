#include <turbojpeg.h>
#include <webp/encode.h>

#include "glb.hpp"

namespace diorama::test {
namespace {

/// Accessor 0 is the corners of the unit square, in the order of a strip.
Glb square() { return Glb().add<float>("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0}); }

std::string mesh(std::string_view attributes = "", std::string_view members = R"(,"mode":5)") {
  return std::format(R"("meshes":[{{"primitives":[{{"attributes":{{"POSITION":0{}}}{}}}]}}])", attributes, members);
}

void expect_bounds(const Model& model, const glm::dvec3& min, const glm::dvec3& max) {
  const Extent bounds = measure(model).bounds;
  for (int axis = 0; axis < 3; ++axis) {
    EXPECT_NEAR(bounds.min[axis], min[axis], 1e-5);
    EXPECT_NEAR(bounds.max[axis], max[axis], 1e-5);
  }
}

TEST(Gltf, ReadsEveryPrimitiveMode) {
  constexpr std::array<std::array<std::size_t, 3>, 7> expected{
      {{4, 0, 0}, {0, 2, 0}, {0, 4, 0}, {0, 3, 0}, {0, 0, 1}, {0, 0, 2}, {0, 0, 2}}};
  for (std::size_t mode = 0; mode < expected.size(); ++mode) {
    for (const char* indices : {"", R"(,"indices":1)"}) {
      const Measures got = measure(square()
                                       .add<std::uint8_t>("SCALAR", {0, 1, 2, 3})
                                       .load(mesh("", std::format(R"(,"mode":{}{})", mode, indices))));
      EXPECT_EQ((std::array{got.points, got.lines, got.triangles}), expected[mode]) << mode;
    }
  }
  EXPECT_THAT(parts(square().load(mesh()))[0]->mesh.data().normals, testing::Each(axis::z))
      << "a strip keeps its winding";
}

TEST(Gltf, ReadsQuantizedInterleavedAndSparseAccessors) {
  expect_bounds(
      Glb().add<std::int16_t>("VEC3", {-32768, 0, 0, 32767, 0, 0, 0, 32767, 0}, R"(,"normalized":true)").load(mesh()),
      {-1, 0, 0}, {1, 1, 0});

  Glb interleaved;
  interleaved.view(std::string{9, 0, 0, 0, 9, 2, 0, 0, 9, 0, 3, 4}, R"(,"byteStride":4)");
  interleaved.accessor(R"("bufferView":0,"byteOffset":1,"componentType":5121,"count":3,"type":"VEC3")");
  expect_bounds(interleaved.load(mesh()), {0, 0, 0}, {2, 3, 4});

  Glb sparse;
  sparse.view(std::string{1, 2});
  sparse.view(bytes_of(Vec3(5, 0, 0), Vec3(0, 6, 0)));
  sparse.accessor(
      R"("componentType":5126,"count":3,"type":"VEC3","sparse":{"count":2,"indices":{"bufferView":0,"componentType":5121},"values":{"bufferView":1}})");
  EXPECT_EQ(measure(sparse.load(mesh())).area, 15);
}

TEST(Gltf, PrimitivesMayShareTheirVertices) {
  const Model model =
      square()
          .add<std::uint16_t>("SCALAR", {0, 1, 2})
          .add<std::uint32_t>("SCALAR", {2, 1, 3})
          .load(
              R"("meshes":[{"primitives":[{"attributes":{"POSITION":0},"indices":1},{"attributes":{"POSITION":0},"indices":2}]}])");
  EXPECT_EQ(measure(model).open_edges, 4U);
  EXPECT_EQ(parts(model).at(1)->mesh.data().positions.size(), 3U);
}

TEST(Gltf, BuffersMayBeFilesOrDataUris) {
  const TemporaryDirectory directory;
  directory.write("the data.bin", square().binary);
  const auto with = [](std::string_view uri) { return square().json(mesh(), std::format(R"("uri":"{}")", uri)); };
  EXPECT_EQ(measure(loaded(with("the%20data.bin"), directory / "a.gltf")).area, 1);
  EXPECT_EQ(
      measure(loaded(with("data:;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAAAACAPwAAgD8AAAAA"), "a")).area,
      1);
  EXPECT_THAT(get_load_error(with("https://example.invalid/a.bin"), "a.gltf"),
              AllOf(HasSubstr("buffers[0]"), HasSubstr("URL")));
  EXPECT_THAT(get_load_error(with("."), directory / "a.gltf"), HasSubstr("not a regular file"));
}

TEST(Gltf, FarAwayNodesKeepTheirMillimetres) {
  const Model model = square().load(mesh() + R"(,"nodes":[{"rotation":[0,0,1,0],"children":[1,2]},
      {"mesh":0,"translation":[6000000.001,0,0]},{"mesh":0,"translation":[6000010.003,0,0]}])");
  expect_bounds(model, {-6000011.003, -1, 0}, {-6000000.001, 0, 0});
}

TEST(Gltf, ReadsInstances) {
  const Model model =
      square()
          .add<float>("VEC3", {0, 0, 0, 0, 0, 5})
          .add<float>("VEC3", {1, 1, 1, 2, 2, 2})
          .load(
              mesh() +
              R"(,"nodes":[{"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":1,"SCALE":2}}}}])");
  EXPECT_EQ(measure(model).area, 5);
  expect_bounds(model, {0, 0, 0}, {2, 2, 5});
}

Model textured(std::string_view image, std::string_view material) {
  Glb glb = square().add<float>("VEC2", {0, 0, 1, 0, 0, 1, 1, 1});
  glb.view(image);
  return glb.load(std::format(R"({},"images":[{{"bufferView":2}}],"samplers":[{{"wrapS":33071,"magFilter":9728}}],
      "textures":[{{"source":0,"sampler":0}},{{"extensions":{{"EXT_texture_webp":{{"source":0}}}}}},{{}}],"materials":[{}])",
                              mesh(R"(,"TEXCOORD_0":1)", R"(,"mode":5,"material":0)"), material));
}

TEST(Gltf, ReadsMaterials) {
  const Model model = textured(
      two_pixel_png(), R"({"alphaMode":"MASK","alphaCutoff":0.25,"emissiveFactor":[0,1,0],"emissiveTexture":{"index":1},
      "pbrMetallicRoughness":{"baseColorFactor":[1,0.2158605,0,0.5],"baseColorTexture":{"index":0,
      "extensions":{"KHR_texture_transform":{"offset":[0,1],"rotation":1.57079632679,"scale":[0.5,0.25]}}}}})");
  const Surface& look = parts(model)[0]->look;
  EXPECT_EQ(look.color, Color{0xff8000});
  EXPECT_EQ(std::tuple(look.alpha, look.alpha_cutoff, look.opacity), std::tuple(Alpha::mask, 0.25F, 0.5F));
  EXPECT_TRUE(look.emissive == Color{0x00ff00} && look.emissive_map.texture);
  EXPECT_TRUE(look.map.nearest && look.map.wrap_u == Wrap::clamp && look.map.wrap_v == Wrap::repeat);
  // By the extension's definition (1, 1) goes to (0.25, 0.5), and (0, 0) to (0, 1), measured from the top.
  const Array<Vec2>& uvs = parts(model)[0]->mesh.data().uvs;
  EXPECT_LT(glm::distance(look.map.texture_from_uv * Vec3(uvs[3], 1), Vec3(0.25, 0.5, 1)), 1e-6);
  EXPECT_LT(glm::distance(look.map.texture_from_uv * Vec3(uvs[0], 1), Vec3(0, 0, 1)), 1e-6);
}

TEST(Gltf, VertexColoursAreLinear) {
  const Model model = Glb()
                          .add<float>("VEC3", {0, 0, 0})
                          .add<std::uint8_t>("VEC3", {255, 55, 0}, R"(,"normalized":true)")
                          .load(mesh(R"(,"COLOR_0":1)", R"(,"mode":0)"));
  EXPECT_THAT(parts(model)[0]->mesh.data().colors, ElementsAre(Color{0xff8000}));
}

TEST(Gltf, DecodesJpegWebpAndTga) {
  const std::vector<Color> orange(64, Color{0xff8000});
  const auto* pixels = reinterpret_cast<const std::uint8_t*>(orange.data());
  std::uint8_t* out = nullptr;
  unsigned long size = 0;
  tjhandle encoder = tjInitCompress();
  tjCompress2(encoder, pixels, 8, 0, 8, TJPF_RGBA, &out, &size, TJSAMP_444, 100, 0);
  const std::string jpeg(out, out + size);
  tjFree(out);
  tjDestroy(encoder);
  size = WebPEncodeLosslessRGBA(pixels, 8, 8, 32, &out);
  const std::string webp(out, out + size);
  WebPFree(out);
  const std::string tga = bytes_of(std::array<std::uint16_t, 9>{0, 2, 0, 0, 0, 0, 1, 1, 0x2820}, 0xffff8000);

  const std::string material = R"({"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}})";
  for (const std::string& image : {jpeg, webp, tga}) {
    const Model model = textured(image, material);
    ASSERT_THAT(model.warnings, IsEmpty());
    EXPECT_LT(glm::distance(to_linear(parts(model)[0]->look.map.texture.texels()[0]), to_linear(orange[0])), 0.02);
    EXPECT_THAT(textured(image.substr(0, 15), material).warnings, ElementsAre(HasSubstr("images[0]")));
  }
  const std::string vast = bytes_of(std::array<std::uint16_t, 9>{0, 2, 0, 0, 0, 0, 20000, 20000, 0x2820});
  EXPECT_THAT(textured(vast, material).warnings, ElementsAre(HasSubstr("limit of 16384")));
}

TEST(Gltf, WhatIsNotReadCostsOnlyAWarning) {
  const Model model = textured(
      "", R"({"emissiveFactor":[1,1,1],"emissiveTexture":{"index":2}}],"extensionsUsed":["KHR_materials_sheen")");
  EXPECT_EQ(measure(model).area, 1);
  EXPECT_EQ(parts(model)[0]->look.emissive, Color{0x000000});
  EXPECT_THAT(model.warnings, ElementsAre(HasSubstr("KHR_materials_sheen"), HasSubstr("materials[0].emissiveTexture")));
}

TEST(Gltf, ClipsMoveNodesJointsAndMorphs) {
  Glb glb = square();
  glb.add<float>("SCALAR", {0, 2}).add<float>("VEC3", {0, 0, 0, 0, 0, 8});
  glb.add<std::uint8_t>("VEC4", {0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0});
  glb.add<float>("VEC4", {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 3, 3, 0, 0});
  glb.add<float>("VEC3", {-4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}).add<float>("SCALAR", {0, 1});
  Model model = glb.load(mesh(R"(,"JOINTS_0":3,"WEIGHTS_0":4)", R"(,"mode":5,"targets":[{"POSITION":5}])") + R"(,
      "nodes":[{"mesh":0,"skin":0,"translation":[9,9,9]},{"children":[2]},{}],"skins":[{"joints":[1,2]}],"animations":[
      {"name":"bend","samplers":[{"input":1,"output":2}],"channels":[{"sampler":0,"target":{"node":2,"path":"translation"}}]},
      {"samplers":[{"input":1,"output":6}],"channels":[{"sampler":0,"target":{"node":0,"path":"weights"}},
       {"sampler":0,"target":{"node":0,"path":"rotation"}}]}])");
  ASSERT_EQ(model.clips.size(), 2U);
  EXPECT_EQ(std::tuple(model.clips[0].name, model.clips[1].name, model.clips[0].duration()),
            std::tuple("bend", "clip 2", 2));
  EXPECT_THAT(model.warnings, ElementsAre(HasSubstr("has 2 numbers for 2 keys")));
  expect_bounds(model, {0, 0, 0}, {1, 1, 0});
  for (const Clip& clip : model.clips) ASSERT_TRUE(clip.apply(model.scene, 1));
  expect_bounds(model, {-2, 0, 0}, {1, 1, 4});
}

TEST(Gltf, ReadsCamerasAndExposesLights) {
  Model model =
      square().load(mesh() + R"(,"cameras":[{"type":"perspective","perspective":{"yfov":1.5707963,"znear":0.1}}],
      "extensions":{"KHR_lights_punctual":{"lights":[{"type":"point","intensity":54000,"color":[1,0,0]}]}},
      "nodes":[{"mesh":0},{"name":"lamp","camera":0,"translation":[0.5,0.5,3],"extensions":{"KHR_lights_punctual":{"light":0}}}])");
  ASSERT_EQ(model.cameras.size(), 1U);
  EXPECT_EQ(model.cameras[0].target, Vec3(0.5, 0.5, 0));
  EXPECT_FLOAT_EQ(std::get<Perspective>(model.cameras[0].lens).fov_degrees, 90);
  const auto lamp = std::get<PointLight>(model.scene.find("lamp").get()->light.value());
  EXPECT_EQ(lamp.color, Color{0xff0000});
  EXPECT_FLOAT_EQ(lamp.intensity, 3 * 3);
}

TEST(Gltf, DecodesMeshoptAndDraco) {
  const Measures packed = measure(loaded(sample("box-meshopt.glb"), "a.glb"));
  EXPECT_EQ(packed.triangles, 12U);
  EXPECT_NEAR(packed.volume.value_or(0), 24, 0.01);

  const auto with_draco = [](std::string_view bytes) {
    Glb glb;
    glb.view(bytes);
    glb.accessor(R"("componentType":5126,"count":8,"type":"VEC3")")
        .accessor(R"("componentType":5123,"count":36,"type":"SCALAR")");
    return glb.file(mesh(
        "",
        R"(,"indices":1,"extensions":{"KHR_draco_mesh_compression":{"bufferView":0,"attributes":{"POSITION":0}}})"));
  };
  expect_box(loaded(with_draco(sample("box.drc")), "a.glb"));
  EXPECT_THAT(get_load_error(with_draco(sample("box.drc").substr(0, 40)), "a.glb"), HasSubstr("Draco"));
}

TEST(Gltf, ErrorsNameTheirPlace) {
  EXPECT_THAT(square().get_error(mesh(R"(,"NORMAL":7)")),
              HasSubstr("meshes[0].primitives[0].attributes.NORMAL is 7, but there are only 1"));
  EXPECT_THAT(square().add<std::uint8_t>("SCALAR", {0, 1, 4}).get_error(mesh("", R"(,"indices":1)")),
              HasSubstr("primitives[0]: index 4"));
  EXPECT_THAT(square().get_error(mesh() + R"(,"scenes":[{"nodes":[0]}],"nodes":[{"children":[0]}])"),
              HasSubstr("nodes[0] has two parents"));
  EXPECT_THAT(square().get_error(mesh() + R"(,"nodes":[{"scale":"big"}])"),
              HasSubstr("nodes[0].scale is not an array"));
  EXPECT_THAT(get_load_error(replaced(square().file(mesh()), R"("count":4)", R"("count":5)"), "a"),
              HasSubstr("accessors[0] runs to byte 60"));
  EXPECT_THAT(get_load_error(square().file(mesh()).substr(0, 100), "a"), HasSubstr("byte 100: the file ends"));
  EXPECT_THAT(get_load_error("{\"asset\": {},\n\n\"meshes\": [1 2]}", "a.gltf"),
              HasSubstr("line 3: the JSON is damaged"));
}

TEST(GltfLimits, AreRefusedAtOnce) {
  expect_over_limit(Glb().accessor(R"("componentType":5126,"count":900000000,"type":"VEC3")").file(mesh()),
                    "unpacked bytes");
  expect_over_limit(
      square()
          .accessor(R"("componentType":5126,"count":20000000,"type":"VEC3")")
          .file(mesh() +
                R"(,"nodes":[{"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"SCALE":1}}}}])"),
      "instances");
  expect_over_limit(
      Glb()
          .accessor(R"("componentType":5126,"count":100000,"type":"VEC3")")
          .file(mesh("", R"(,"mode":0)") +
                R"(,"nodes":[{"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"SCALE":0}}}}])"),
      "placed triangles");
  expect_over_limit(square().file(std::format(R"("extras":{}{})", std::string(5000, '['), std::string(5000, ']'))),
                    "levels of JSON");
  std::string chain;
  for (int i = 1; i <= 2000; ++i) chain += std::format(R"({{"children":[{}]}},)", i);
  expect_over_limit(square().file(std::format(R"("nodes":[{}{{}}])", chain)), "levels of nodes");
}

}  // namespace
}  // namespace diorama::test
