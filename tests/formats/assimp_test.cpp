#include <sys/stat.h>

#include "referring_models.hpp"
#include "support.hpp"

namespace diorama::test {
namespace {

/// A textured triangle whose one joint rises by 4 in two seconds.
const std::string collada = make_collada_document(R"(<image id="a"><init_from>My Skin.png</init_from></image>)", R"(
<library_controllers><controller id="rig"><skin source="#shape"><bind_shape_matrix>1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1</bind_shape_matrix>
  <source id="j"><Name_array id="ja" count="1">bone</Name_array><technique_common><accessor source="#ja" count="1"><param name="JOINT" type="name"/></accessor></technique_common></source>
  <source id="b"><float_array id="ba" count="16">1 0 0 -5 0 1 0 0 0 0 1 0 0 0 0 1</float_array><technique_common>
    <accessor source="#ba" count="1" stride="16"><param name="TRANSFORM" type="float4x4"/></accessor></technique_common></source>
  <source id="w"><float_array id="wa" count="1">1</float_array><technique_common><accessor source="#wa" count="1"><param name="WEIGHT" type="float"/></accessor></technique_common></source>
  <joints><input semantic="JOINT" source="#j"/><input semantic="INV_BIND_MATRIX" source="#b"/></joints>
  <vertex_weights count="3"><input semantic="JOINT" source="#j" offset="0"/><input semantic="WEIGHT" source="#w" offset="1"/><vcount>1 1 1</vcount><v>0 0 0 0 0 0</v></vertex_weights>
</skin></controller></library_controllers>
<library_animations><animation id="rise">
  <source id="i"><float_array id="ia" count="2">0 2</float_array><technique_common><accessor source="#ia" count="2"><param name="TIME" type="float"/></accessor></technique_common></source>
  <source id="o"><float_array id="oa" count="2">0 4</float_array><technique_common><accessor source="#oa" count="2"><param name="Y" type="float"/></accessor></technique_common></source>
  <sampler id="s"><input semantic="INPUT" source="#i"/><input semantic="OUTPUT" source="#o"/></sampler><channel source="#s" target="bone/move.Y"/>
</animation></library_animations>
<library_visual_scenes><visual_scene id="all">
  <node id="bone" sid="bone" name="bone" type="JOINT"><translate sid="move">5 0 0</translate></node>
  <node id="body"><instance_controller url="#rig"><skeleton>#bone</skeleton><bind_material><technique_common>
    <instance_material symbol="m" target="#paint"/></technique_common></bind_material></instance_controller></node>
</visual_scene></library_visual_scenes><scene><instance_visual_scene url="#all"/></scene>)");

TEST(Assimp, BringsTexturesSkinsAndClips) {
  const TemporaryDirectory directory;
  directory.write("my skin.png", two_pixel_png());
  Model model = loaded(collada, directory / "a.dae");
  EXPECT_THAT(model.warnings, IsEmpty());
  EXPECT_TRUE(parts(model)[0]->look.map.texture);
  EXPECT_THAT(parts(model)[0]->mesh.data().uvs, ElementsAre(Vec2(0, 0), Vec2(1, 0), Vec2(0, 1)));
  ASSERT_EQ(model.clips.size(), 1U);
  EXPECT_DOUBLE_EQ(model.clips[0].duration(), 2);
  ASSERT_TRUE(model.clips[0].apply(model.scene, 1));
  EXPECT_EQ(measure(model).bounds.max, glm::dvec3(1, 3, 0));
}

TEST(Assimp, ASkinWithoutABindShapeDoesNotCollapse) {
  EXPECT_EQ(measure(loaded(replaced(std::string(collada), "bind_shape_matrix", "extra"), "a.dae")).area, 0.5);
}

TEST(Assimp, ReadsFbxAnd3ds) {
  expect_box(loaded(sample("box.fbx"), "a.fbx"));
  EXPECT_NEAR(measure(loaded(sample("box.3ds"), "a.3ds")).volume.value_or(0), 24, 1e-4);
  EXPECT_THAT(get_load_error(sample("box.fbx").substr(0, 3000), "a.fbx"), HasSubstr("a.fbx: assimp"));
}

TEST(Assimp, NeverOpensAPipeThatAModelNames) {
  const TemporaryDirectory directory;
  ASSERT_EQ(mkfifo((directory / "a.md5anim").c_str(), 0600), 0);
  const auto model =
      load_bytes("MD5Version 10\nnumJoints 0\nnumMeshes 0\n", directory / "a.md5mesh", {.helper_seconds = 20});
  ASSERT_FALSE(model);
  EXPECT_EQ(model.error().kind, ErrorKind::bad_file) << "waiting on the pipe would reach the time limit";
}

Error failure_with_helper(std::string_view script, double seconds = 30) {
  const TemporaryDirectory directory;
  const auto helper = directory.write("helper", std::format("#!/bin/sh\n{}\n", script));
  std::filesystem::permissions(helper, std::filesystem::perms::owner_all);
  // More than a socket holds, so that a helper which reads nothing leaves the request half sent.
  const auto model =
      load_bytes(std::string(collada).append(900'000, ' '), "a.dae", {.helper = helper, .helper_seconds = seconds});
  return model ? Error{} : model.error();
}

TEST(Helper, ACrashAHangOrNonsenseIsOnlyAnError) {
  EXPECT_THAT(failure_with_helper("ulimit -c 0; kill -SEGV $$").message, HasSubstr("a.dae: assimp crashed"));
  EXPECT_EQ(failure_with_helper("exec sleep 100", 0.05).kind, ErrorKind::limit);
  EXPECT_EQ(failure_with_helper("echo nonsense that is long").kind, ErrorKind::bad_file);
  EXPECT_THAT(load_bytes(collada, "a.dae", {.helper = "/no/helper"}).error().message,
              HasSubstr("/no/helper did not start"));
}

TEST(Detection, GoesByContentWhateverTheName) {
  const auto input = [](const char* name) {
    return contents(std::filesystem::path(FORMATS_TEST_DIR "/inputs") / name);
  };
  const std::vector<std::pair<std::string, std::string>> files{
      {input("bom.obj"), "obj"},        {input("solid-header.stl"), "stl"}, {input("UPPER-CRLF.STL"), "stl"},
      {input("big-endian.ply"), "ply"}, {input("parts.3mf"), "3mf"},        {input("needs-ktx2.glb"), "glb"},
      {sample("box.fbx"), "fbx"},       {"OFF\n1 0 0\n0 0 0\n", "off"}};
  for (const auto& [bytes, format] : files) {
    for (const char* name : {"-", "a.obj", "a.STL", "a.ply", "a.fbx", "a.csv"})
      EXPECT_EQ(loaded(bytes, name).format, format) << name;
  }
  for (const char* name : {"-", "a.obj", "a.stl", "a.dat"}) {
    EXPECT_EQ(loaded(input("spreadsheet.csv"), name).format, "xyz") << name;
    EXPECT_EQ(loaded("0 0 0 2 0 0 0 3 0\n", name).format, "xyz") << name;
  }
}

TEST(Detection, SaysWhatToDoWithAFormatThatIsNotRead) {
  EXPECT_THAT(get_load_error("ISO-10303-21;\nHEADER;\n", "a"), AllOf(HasSubstr("STEP"), HasSubstr("FreeCAD")));
  EXPECT_THAT(get_load_error("version https://git-lfs.github.com/spec/v1\n", "a.glb"), HasSubstr("git lfs pull"));
  EXPECT_EQ(get_load_error("Dear reader,\n", "a.txt"), "a.txt: it is not a 3D file of any known format");
  EXPECT_EQ(get_load_error(two_pixel_png(), "-"), "standard input: it is not a 3D file of any known format");
}

}  // namespace
}  // namespace diorama::test
