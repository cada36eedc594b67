// The memory for a glTF file follows its unique data, not the number of references to them.

#include <diorama/render/renderer.hpp>

#include "glb.hpp"
#include "memory_cap.hpp"

namespace diorama::test {
namespace {

/// `make_item(i)` for each i below `count`, separated by commas.
template <class MakeItem>
std::string join_items(int count, const MakeItem& make_item) {
  std::string list;
  for (int i = 0; i < count; ++i) list.append(i == 0 ? "" : ",").append(make_item(i));
  return list;
}

std::string repeat_item(int count, std::string_view item) {
  return join_items(count, [&](int) { return item; });
}

/// Accessor 0 has the 50,000 positions of a torus that spans 8 x 8 x 2, and accessor 1 its 100,000 triangles.
Glb make_torus_glb() {
  static const MeshData torus = torus_mesh(500, 100);
  const auto* coordinates = reinterpret_cast<const float*>(torus.positions.data());
  return Glb()
      .add("VEC3", std::vector(coordinates, coordinates + 3 * torus.positions.size()))
      .add("SCALAR", std::vector(torus.indices.begin(), torus.indices.end()));
}

constexpr double torus_volume = 2 * pi * pi * 3;
constexpr std::string_view torus_json = R"({"primitives":[{"attributes":{"POSITION":0},"indices":1}]})";

TEST(GltfSharing, PlacementsOfOneMeshAreMeasuredOnce) {
  const std::string nodes =
      join_items(450, [](int i) { return std::format(R"({{"mesh":0,"translation":[0,0,{}]}})", 3 * i); });
  const std::string file = make_torus_glb().file(std::format(R"("meshes":[{}],"nodes":[{}])", torus_json, nodes));
  const MemoryCap cap;
  const Measures measures = measure(load_bytes(file, "a.glb", {.smooth = false}).value());
  EXPECT_EQ(measures.triangles, 45'000'000U);
  EXPECT_NEAR(measures.volume.value_or(0) / 450, torus_volume, 0.1);
  EXPECT_NEAR(measures.bounds.max.z, 3 * 449 + 1, 1e-6);
}

TEST(GltfSharing, MeshesWithEqualAccessorsShareGeometry) {
  // Half of the meshes use the same accessor, and the rest each use a duplicate of it.
  Glb glb = make_torus_glb();
  for (int i = 0; i < 150; ++i) glb.accessor(R"("bufferView":0,"componentType":5126,"count":50000,"type":"VEC3")");
  const std::string meshes = join_items(300, [](int i) {
    return std::format(R"({{"primitives":[{{"attributes":{{"POSITION":{}}},"indices":1}}]}})", i < 150 ? i + 2 : 0);
  });
  const std::string file = glb.file(std::format(R"("meshes":[{}])", meshes));
  const MemoryCap cap;
  const Model model = load_bytes(file, "a.glb", {.smooth = false}).value();
  EXPECT_EQ(&parts(model).front()->mesh.data(), &parts(model).back()->mesh.data());
  const Measures measures = measure(model);
  EXPECT_EQ(measures.triangles, 30'000'000U);
  EXPECT_EQ(measures.non_manifold_edges, 150'000U) << "all copies coincide";
  EXPECT_NEAR(measures.area / 300, 4 * pi * pi * 3, 0.1);
}

TEST(GltfSharing, MeshesThatDifferInAnyAccessorDoNot) {
  Glb glb = Glb().add<float>("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 2});
  glb.accessor(R"("bufferView":0,"componentType":5126,"count":3,"type":"VEC3")")
      .accessor(R"("bufferView":0,"byteOffset":12,"componentType":5126,"count":3,"type":"VEC3")");
  const Measures measures = measure(glb.load(R"("meshes":[{"primitives":[{"attributes":{"POSITION":1}},
      {"attributes":{"POSITION":2}},{"attributes":{"POSITION":1},"mode":0},{"attributes":{"POSITION":0},"mode":0}]}])"));
  EXPECT_DOUBLE_EQ(measures.area, 0.5 + 1.5);
  EXPECT_EQ(measures.points, 3U + 4U);
}

TEST(GltfSharing, ChannelsShareTheKeyframesOfOneSampler) {
  constexpr int key_count = 8000;
  std::vector<float> times;
  std::vector<float> translations;
  for (int i = 0; i < key_count; ++i) {
    times.push_back(static_cast<float>(i));
    translations.insert(translations.end(), {static_cast<float>(2 * i), 0, 0});
  }
  const std::string channels = join_items(
      8000, [](int i) { return std::format(R"({{"sampler":0,"target":{{"node":{},"path":"translation"}}}})", i); });
  const std::string file =
      Glb()
          .add<float>("VEC3", {0, 0, 0})
          .add("SCALAR", times)
          .add("VEC3", translations)
          .file(std::format(
              R"("meshes":[{{"primitives":[{{"attributes":{{"POSITION":0}},"mode":0}}]}}],"nodes":[{{"mesh":0}},{}],
      "animations":[{{"samplers":[{{"input":1,"output":2}}],"channels":[{}]}}])",
              repeat_item(7999, "{}"), channels));
  const MemoryCap cap;
  Model model = loaded(file, "a.glb");
  ASSERT_THAT(model.warnings, IsEmpty());
  const Clip& clip = model.clips.at(0);
  EXPECT_EQ(clip.duration(), key_count - 1);
  EXPECT_EQ(clip.tracks.at(1).times.size(), times.size()) << "small amounts of duplicate data are plain copies";
  ASSERT_TRUE(clip.apply(model.scene, 10.5));
  ASSERT_EQ(clip.tracks.size(), 8000U);
  for (const Track& track : clip.tracks) ASSERT_EQ(model.scene.get(track.node)->position, Vec3(21, 0, 0));
}

TEST(GltfSharing, MorphTargetsShareOffsets) {
  // The offsets equal the positions, so the last weight doubles the size. Accessor 2 is all zeros.
  const std::string file =
      make_torus_glb()
          .accessor(R"("componentType":5126,"count":50000,"type":"VEC3")")
          .file(std::format(
              R"("meshes":[{{"weights":[{},1],"primitives":[{{"attributes":{{"POSITION":0}},"indices":1,"targets":[{}]}}]}}])",
              repeat_item(1999, "0"), repeat_item(1000, R"({"POSITION":2},{"POSITION":0})")));
  const MemoryCap cap;
  EXPECT_NEAR(measure(load_bytes(file, "a.glb", {.smooth = false}).value()).bounds.max.x, 8, 1e-5);
}

TEST(GltfSharing, NodesWithEqualPosesShareVertices) {
  const std::string nodes =
      join_items(450, [](int i) { return std::format(R"({{"mesh":0,"translation":[0,0,{}]}})", 5 * i); });
  const std::string file = make_torus_glb().file(std::format(
      R"("meshes":[{{"weights":[1],"primitives":[{{"attributes":{{"POSITION":0}},"indices":1,"targets":[{{"POSITION":0}}]}}]}}],
      "nodes":[{}])",
      nodes));
  const MemoryCap cap;
  const Model model = load_bytes(file, "a.glb", {.smooth = false}).value();
  EXPECT_NEAR(measure(model).volume.value_or(0) / 450, 8 * torus_volume, 0.8);
  // The ray passes outside the torus at rest, and hits the last copy at twice that size.
  const Camera camera{.eye = {6, 20, 5 * 449}, .target = {6, 0, 5 * 449}, .up = axis::z, .lens = Orthographic{0.1F}};
  const auto fragment = Renderer().pick(model.scene, camera, {.size = {1, 1}}, {0, 0}).value();
  ASSERT_TRUE(fragment);
  EXPECT_NEAR(fragment->point.y, std::sqrt(8 * 8 - 6 * 6), 0.1);
}

TEST(GltfSharing, ImagesAndDracoDataAreDecodedOnce) {
  Glb glb;
  glb.view(sample("box.drc"));
  glb.view(two_pixel_png());
  for (int i = 0; i < 2; ++i) {
    glb.accessor(R"("componentType":5126,"count":8,"type":"VEC3")")
        .accessor(R"("componentType":5123,"count":36,"type":"SCALAR")");
  }
  glb.add("VEC2", std::vector<float>(16));
  const std::string primitives = join_items(2, [](int i) {
    return std::format(R"({{"attributes":{{"POSITION":{},"TEXCOORD_0":4}},"indices":{},"material":{},
        "extensions":{{"KHR_draco_mesh_compression":{{"bufferView":0,"attributes":{{"POSITION":0}}}}}}}})",
                       2 * i, 2 * i + 1, i);
  });
  const Model model = glb.load(std::format(R"("meshes":[{{"primitives":[{}]}}],)", primitives) + R"(
      "images":[{"bufferView":1},{"bufferView":1}],"textures":[{"source":0},{"source":1}],
      "materials":[{"emissiveTexture":{"index":0}},{"emissiveTexture":{"index":1}}])");
  const auto nodes = parts(model);
  EXPECT_EQ(&nodes.at(0)->mesh.data(), &nodes.at(1)->mesh.data());
  ASSERT_TRUE(nodes[0]->look.emissive_map.texture);
  EXPECT_EQ(nodes[0]->look.emissive_map.texture.texels().data(), nodes[1]->look.emissive_map.texture.texels().data());
}

TEST(GltfSharing, BuffersWithOneUriAreLoadedOnce) {
  const TemporaryDirectory directory;
  directory.write("data.bin", std::string(1'000'000, '\0'));
  const auto make_list = [](std::string_view format) {
    return join_items(1000, [&](int i) { return std::vformat(format, std::make_format_args(i)); });
  };
  const std::string file = std::format(
      R"({{"asset":{{}},"buffers":[{}],"bufferViews":[{}],"accessors":[{}],"meshes":[{{"primitives":[{}]}}]}})",
      repeat_item(1000, R"({"uri":"data.bin"})"), make_list(R"({{"buffer":{0},"byteOffset":{0},"byteLength":12}})"),
      make_list(R"({{"bufferView":{},"componentType":5126,"count":1,"type":"VEC3"}})"),
      make_list(R"({{"attributes":{{"POSITION":{}}},"mode":0}})"));
  const MemoryCap cap;
  EXPECT_EQ(measure(loaded(file, directory / "a.gltf")).points, 1000U);
}

TEST(GltfSharing, ExpansionThatCannotBeSharedIsRejected) {
  constexpr std::string_view points = R"("meshes":[{"primitives":[{"attributes":{"POSITION":0},"mode":0}]}])";
  expect_over_limit(Glb().accessor(R"("componentType":5126,"count":200000000,"type":"VEC3")").file(points),
                    "accessors[0]");

  Glb sparse;
  sparse.view(std::string(12, '\0'));
  sparse.accessor(R"("componentType":5126,"count":200000000,"type":"VEC3",
      "sparse":{"count":1,"indices":{"bufferView":0,"componentType":5121},"values":{"bufferView":0}})");
  expect_over_limit(sparse.file(points), "accessors[0]");

  // Each primitive's node holds its own instance array.
  expect_over_limit(Glb()
                        .add<float>("VEC3", {0, 0, 0})
                        .add("VEC3", std::vector<float>(3 * 10'000))
                        .file(std::format(
                            R"("meshes":[{{"primitives":[{}]}}],
      "nodes":[{{"mesh":0,"extensions":{{"EXT_mesh_gpu_instancing":{{"attributes":{{"TRANSLATION":1}}}}}}}}])",
                            repeat_item(900, R"({"attributes":{"POSITION":0},"mode":0})"))),
                    "unpacked bytes");
}

}  // namespace
}  // namespace diorama::test
