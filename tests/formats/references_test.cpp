#include "referring_models.hpp"

namespace diorama::test {
namespace {

namespace fs = std::filesystem;
using testing::Contains;

/// The model is in `project/model/`.
class ReferenceScopeTest : public testing::Test {
 protected:
  ReferenceScopeTest() { fs::create_directories(root / "project/model"); }

  Result<Model> load_model(const std::string& name, std::string_view bytes) const {
    return load(root.write("project/model/" + name, bytes), options);
  }

  /// Expects the same outcome from every reader that loads textures.
  void expect_texture_access(const std::string& reference, bool expected) const {
    root.write("project/model/a.mtl", "newmtl m\nmap_Kd " + reference);
    for (const auto& [name, bytes] : {std::pair{"a.obj", make_obj_with_library("a.mtl")},
                                      {"a.ply", make_ply_with_texture(reference)},
                                      {"a.dae", make_collada_with_images(reference)}}) {
      SCOPED_TRACE(std::format("{} refers to {}", name, reference));
      const Model model = load_model(name, bytes).value();
      EXPECT_EQ(has_texture(model), expected);
      if (!expected) {
        EXPECT_THAT(model.warnings, ElementsAre(HasSubstr("--asset-root")));
      }
    }
  }

  /// Empty if the glTF loads.
  std::string get_buffer_error(const std::string& uri) const {
    const auto model = load_model("a.gltf", make_gltf_with_buffer(uri));
    return model ? "" : model.error().message;
  }

  const TemporaryDirectory root;
  LoadOptions options;
};

TEST_F(ReferenceScopeTest, ImagesReachSubdirectoriesAndTheFourSiblings) {
  for (const char* path : {"a/b/1.png", "../model/2.png", "../textures/3.png", "../materials/deep/4.png",
                           "../images/5.png", "../Maps/6.png"}) {
    root.write(fs::path("project/model") / path, two_pixel_png());
    expect_texture_access(path, true);
  }
}

TEST_F(ReferenceScopeTest, ImagesReachNothingElse) {
  for (const char* path : {"../private/1.png", "../2.png", "../model2/3.png", "../textures2/4.png", "../textures",
                           "../../textures/5.png", "../private/maps/6.png"}) {
    root.write(fs::path("project/model") / path, two_pixel_png());
    expect_texture_access(path, false);
  }
  for (const std::string spelling : {R"(..\private\1.png)", "../PRIVATE/1.PNG", "../images/../private/1.png"})
    expect_texture_access(spelling, false);
  expect_texture_access(root / "project/private/1.png", false);
}

TEST_F(ReferenceScopeTest, BuffersDoNotReachSiblingsInAnySpelling) {
  const std::string absolute = root.write("project/textures/a.bin", make_triangle_buffer());
  for (const std::string& uri :
       {absolute, "file://" + absolute, std::string("../textures/a.bin"), std::string("%2e%2e%2ftextures/a.bin")})
    EXPECT_THAT(get_buffer_error(uri), HasSubstr("--asset-root")) << uri;
  EXPECT_THAT(get_buffer_error("../textures/a.bin%00/../../model/b.bin"), HasSubstr("not a valid file name"));
  EXPECT_EQ(get_buffer_error(root.write("project/model/data/b.bin", make_triangle_buffer())), "");
}

TEST_F(ReferenceScopeTest, TheErrorDoesNotRevealWhetherAnOutsideFileExists) {
  const std::string expected = get_buffer_error("../private/a.bin");
  root.write("project/private/a.bin", make_triangle_buffer());
  EXPECT_EQ(get_buffer_error("../private/a.bin"), expected);
}

TEST_F(ReferenceScopeTest, AMaterialLibraryDoesNotWidenTheScope) {
  root.write("project/materials/a.mtl", "newmtl m\nmap_Kd ../textures/a.png");
  root.write("project/materials/b.mtl", "newmtl m\nmap_Kd ../private/a.png");
  root.write("project/private/c.mtl", "newmtl m\nmap_Kd ../textures/a.png");
  root.write("project/textures/a.png", two_pixel_png());
  root.write("project/private/a.png", two_pixel_png());
  EXPECT_TRUE(has_texture(load_model("a.obj", make_obj_with_library("../materials/a.mtl")).value()));
  for (const char* library : {"../materials/b.mtl", "../private/c.mtl"}) {
    const Model model = load_model("a.obj", make_obj_with_library(library)).value();
    EXPECT_FALSE(has_texture(model));
    EXPECT_THAT(model.warnings, ElementsAre(HasSubstr("--asset-root")));
  }
}

TEST_F(ReferenceScopeTest, AForeignAbsolutePathFallsBackToTheFileName) {
  root.write("project/model/a.png", two_pixel_png());
  expect_texture_access(root.write("elsewhere/a.png", "not an image"), true);
  expect_texture_access(root / "absent/a.png", true);
  expect_texture_access(R"(C:\Users\artist\a.png)", true);
}

TEST_F(ReferenceScopeTest, SymbolicLinksMustStayInScope) {
  const fs::path target = root.write("private/a.png", two_pixel_png());
  fs::create_symlink(target, root / "project/model/file.png");
  fs::create_directory_symlink(target.parent_path(), root / "project/model/directory");
  fs::create_directory_symlink(target.parent_path(), root / "project/textures");
  for (const char* path : {"file.png", "directory/a.png", "../textures/a.png"}) expect_texture_access(path, false);
  fs::create_symlink(root.write("project/model/real/b.png", two_pixel_png()), root / "project/model/inside.png");
  expect_texture_access("inside.png", true);
}

TEST_F(ReferenceScopeTest, ALinkedModelFollowsLinksButNotOutsidePaths) {
  for (const auto& [name, bytes] : {std::pair{"a.obj", make_obj_with_library("a.mtl")},
                                    {"a.mtl", "newmtl m\nmap_Kd a.png"},
                                    {"a.png", two_pixel_png()},
                                    {"b.ply", make_ply_with_texture("../../cache/a.png/blob")}}) {
    fs::create_symlink(root.write(fs::path("cache") / name / "blob", bytes), root / "project/model" / name);
  }
  EXPECT_TRUE(has_texture(load(root / "project/model/a.obj").value()));
  EXPECT_FALSE(has_texture(load(root / "project/model/b.ply").value()));
}

TEST_F(ReferenceScopeTest, ALinkedDirectoryInTheModelPathIsNotALinkedModel) {
  root.write("project/model/a.ply", make_ply_with_texture("../textures/a.png"));
  root.write("project/textures/a.png", two_pixel_png());
  root.write("project/model/b.ply", make_ply_with_texture("b.png"));
  fs::create_symlink(root.write("private/b.png", two_pixel_png()), root / "project/model/b.png");
  fs::create_directory_symlink(root / "project/model", root / "shortcut");
  EXPECT_TRUE(has_texture(load(root / "shortcut/a.ply").value()));
  EXPECT_FALSE(has_texture(load(root / "shortcut/b.ply").value()));
}

TEST_F(ReferenceScopeTest, TheAssetRootAddsOneDirectory) {
  root.write("library/wood/a.png", two_pixel_png());
  root.write("library/b.png", two_pixel_png());
  root.write("library/a.bin", make_triangle_buffer());
  root.write("library2/c.png", two_pixel_png());
  options.asset_root = root / "library/";
  expect_texture_access("../../library/wood/a.png", true);
  expect_texture_access(R"(D:\library\b.png)", true);
  expect_texture_access("../../library2/c.png", false);
  EXPECT_EQ(get_buffer_error("../../library/a.bin"), "");
}

TEST_F(ReferenceScopeTest, FilesThatAssimpOpensAreConfined) {
  const fs::path inside = root.write("project/model/parts/inside.off", triangle_off);
  const Model model = load_model("a.lws", make_lws_with_object("parts/inside.off")).value();
  EXPECT_EQ(measure(model).area, 0.5);
  EXPECT_THAT(model.referenced_files, Contains(fs::canonical(inside)));

  const fs::path outside = root.write("project/private/outside.off", triangle_off);
  for (const std::string& path : {outside.string(), std::string("../private/outside.off")}) {
    options.asset_root.clear();
    const auto denied = load_model("a.lws", make_lws_with_object(path));
    ASSERT_FALSE(denied);
    EXPECT_THAT(denied.error().message, HasSubstr("--asset-root"));
    options.asset_root = outside.parent_path();
    EXPECT_EQ(measure(load_model("a.lws", make_lws_with_object(path)).value()).area, 0.5);
  }
}

TEST_F(ReferenceScopeTest, UnusedAndUndecodableReferencesAreListed) {
  const auto create_file = [&](const char* name) { return fs::canonical(root.write(fs::path("project") / name, "?")); };
  const std::vector expected{create_file("model/corrupt.png"), create_file("model/normal map.png"),
                             create_file("private/denied.png")};
  root.write("project/model/a.bin", make_triangle_buffer());
  root.write(
      "project/model/a.mtl",
      "newmtl m\nmap_Kd corrupt.png\nnewmtl unused\nbump NORMAL MAP.png -bm 2\nmap_Ks -s 2 ../private/denied.png");
  const std::string images =
      R"("images":[{"uri":"corrupt.png"},{"uri":7},{"uri":"normal%20map.png"},{"uri":"../private/denied.png"}],)";
  const std::string ply_names =
      "corrupt.png\ncomment TextureFile normal map.png\ncomment TextureFile ../private/denied.png";
  const std::string collada_names =
      "normal%20map.png</init_from></image><image id='c'><init_from>../private/denied.png";
  for (const auto& [name, bytes] : {std::pair{"a.obj", make_obj_with_library("a.mtl")},
                                    {"a.gltf", make_gltf_with_buffer("a.bin", images)},
                                    {"a.ply", make_ply_with_texture(ply_names)},
                                    {"a.dae", make_collada_with_images("corrupt.png", collada_names)}}) {
    EXPECT_THAT(load_model(name, bytes).value().referenced_files, testing::IsSupersetOf(expected)) << name;
  }
}

}  // namespace
}  // namespace diorama::test
