// The command never overwrites what it reads, and reads nothing outside a model's scope.

#include <format>

#include "support.hpp"

namespace diorama::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class FileSafetyTest : public CommandTest {
 protected:
  FileSafetyTest() {
    write("scan.txt", "0 0 0\n1 0 1\n0 1 2\n1 1 4\n");
    write("model/a.obj", "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
    write("model/a.mtl", "newmtl m\nmap_Kd color.png\nnorm normal.png\n");
    write("model/color.png", "not an image");
    write("model/normal.png", "never decoded");
  }

  void expect_unchanged(const std::string& path, const std::string& command) const {
    const std::string expected = out("cksum " + path);
    const Outcome outcome = shell(command);
    EXPECT_EQ(outcome.status, 1) << command;
    EXPECT_THAT(outcome.err, HasSubstr("not written")) << command;
    EXPECT_EQ(out("cksum " + path), expected) << command;
  }

  /// `model/far.gltf` has one triangle, in a buffer in `library/`.
  void write_gltf_with_outside_buffer() const {
    write("library/far.bin", std::string(36, '\0'));
    write("model/far.gltf", R"({"asset":{"version":"2.0"},"buffers":[{"uri":"../library/far.bin","byteLength":36}],
      "bufferViews":[{"buffer":0,"byteLength":36}],
      "accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"}],
      "meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],"nodes":[{"mesh":0}],"scenes":[{"nodes":[0]}]})");
  }
};

TEST_F(FileSafetyTest, NoCommandOverwritesItsInputByAnyPath) {
  out("ln -s scan.txt symbolic.txt && ln scan.txt hard.txt && ln -s . here");
  for (const char* command :
       {"scan.txt", "box.obj symbolic.txt", "- < scan.txt", "/dev/stdin < scan.txt", "plot hard.txt",
        "plot - < scan.txt", "effect logo -i scan.txt", "effect logo < scan.txt", "demo < scan.txt"}) {
    for (const char* output : {"scan.txt", "here/model/../scan.txt", "symbolic.txt", "hard.txt"})
      expect_unchanged("scan.txt", std::format("diorama {} -o {}", command, output));
  }
  expect_unchanged("scan.txt", "ln -s scan.txt mesh.ply && diorama plot scan.txt -o mesh.ply");
}

TEST_F(FileSafetyTest, ReferencedFilesAreNotOverwritten) {
  expect_unchanged("model/color.png", "diorama model/a.obj -o model/color.png");
  expect_unchanged("model/normal.png", "diorama box.obj model/a.obj -o model/normal.png");
  expect_unchanged("model/normal.png", "cd model && gzip -c a.obj | diorama - -o normal.png");
  expect_unchanged("model/a.mtl", "ln -s model/a.mtl link.txt && diorama model/a.obj -o link.txt");
  expect_unchanged("model/color.png", "ln model/color.png hard.png && diorama model/a.obj -o hard.png");
}

TEST_F(FileSafetyTest, AMissingTextureIsNotReplacedByThePicture) {
  const Outcome outcome = shell("rm model/color.png && diorama model/a.obj -o model/color.png");
  EXPECT_THAT(outcome.err, HasSubstr("which the model refers to"));
  EXPECT_FALSE(exists(folder / "model/color.png"));
}

TEST_F(FileSafetyTest, StandardOutputIsNotAppendedToAnInput) {
  expect_unchanged("scan.txt", "diorama scan.txt >> scan.txt");
  expect_unchanged("model/a.mtl", "diorama info model/a.obj >> model/a.mtl");
}

TEST_F(FileSafetyTest, AnUnrelatedFileIsReplacedAndNoTemporaryFileRemains) {
  EXPECT_THAT(out("diorama model/a.obj -o scan.txt && wc -l < scan.txt"), HasSubstr("24"));
  EXPECT_THAT(out("diorama box.obj -o new.txt && ls -A"), AllOf(HasSubstr("new.txt"), Not(HasSubstr(".diorama-"))));
}

TEST_F(FileSafetyTest, AnUnwritableOutputFailsBeforeAnyInputIsRead) {
  out("mkdir directory.png && ln -s absent/a.png dangling.png");
  for (const auto& [output, cause] : {std::pair{"absent/a.png", "No such file"},
                                      {"dangling.png", "No such file"},
                                      {"directory.png", "Is a directory"},
                                      {"box.obj/a.png", "Not a directory"}}) {
    for (const char* command : {"absent.obj", "plot absent.csv", "effect logo -i absent.txt"}) {
      const Outcome outcome = shell(std::format("diorama {} -o {}", command, output));
      EXPECT_EQ(outcome.status, 1);
      EXPECT_THAT(outcome.err, HasSubstr(std::format("{}: {}", output, cause)));
    }
  }
}

TEST_F(FileSafetyTest, AssetRootAppliesToInfoAndView) {
  write_gltf_with_outside_buffer();
  for (const char* command : {"info --json", "view"}) {
    EXPECT_THAT(shell(std::format("diorama {} model/far.gltf", command)).err, HasSubstr("--asset-root"));
    out(std::format("diorama {} model/far.gltf --asset-root library", command));
    EXPECT_EQ(shell(std::format("diorama {} model/far.gltf --asset-root absent", command)).status, 2);
  }
}

TEST_F(FileSafetyTest, AssetRootAppliesToSteppingAndReloads) {
  write_gltf_with_outside_buffer();
  Pty denied(session("diorama --step box.obj model/far.gltf"), {200, 24});
  ASSERT_TRUE(denied.wait_for("12 triangles"));
  denied.type("n");
  EXPECT_TRUE(denied.wait_for("--asset-root"));

  Pty allowed(session("diorama --step --watch box.obj model/far.gltf --asset-root library"));
  ASSERT_TRUE(allowed.wait_for("12 triangles"));
  allowed.type("n");
  ASSERT_TRUE(allowed.wait_for("2/2  1 triangle"));
  out(R"(sed -i 's/"nodes":\[{"mesh":0}\]/"nodes":[{"mesh":0},{"mesh":0}]/; s/\[0\]/[0,1]/' model/far.gltf)");
  EXPECT_TRUE(allowed.wait_for("2/2  2 triangles"));
}

}  // namespace
}  // namespace diorama::test
