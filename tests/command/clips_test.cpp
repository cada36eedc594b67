// A model's clips and cameras, through the command.

#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "support/drawing.hpp"
#include "support/pty.hpp"

namespace diorama::test {
namespace {

/// A triangle from (0, 0) to (1, 0) and (0, 1). In 4 seconds one clip moves it 4 along x, and the other 4 along y.
class Animated : public testing::Test {
 public:
  const std::filesystem::path folder =
      std::filesystem::temp_directory_path() / ("diorama-clips-" + std::to_string(getpid()));
  const std::string path = folder / "slide.gltf";

  Animated() {
    std::filesystem::create_directory(folder);
    const std::array<float, 23> numbers{0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 4, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 4, 0};
    std::ofstream(folder / "slide.bin", std::ios::binary)
        .write(reinterpret_cast<const char*>(numbers.data()), sizeof numbers);
    std::ofstream(path) << R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1]}],
      "nodes": [{"mesh": 0}, {"camera": 0, "translation": [0, 0, 9]}],
      "cameras": [{"type": "orthographic", "orthographic": {"xmag": 2, "ymag": 2, "znear": 1, "zfar": 20}}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
      "buffers": [{"uri": "slide.bin", "byteLength": 92}], "bufferViews": [{"buffer": 0, "byteLength": 92}],
      "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
        {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 2, "type": "SCALAR"},
        {"bufferView": 0, "byteOffset": 44, "componentType": 5126, "count": 2, "type": "VEC3"},
        {"bufferView": 0, "byteOffset": 68, "componentType": 5126, "count": 2, "type": "VEC3"}],
      "animations": [
        {"name": "across", "samplers": [{"input": 1, "output": 2}], "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]},
        {"name": "rise", "samplers": [{"input": 1, "output": 3}], "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}]})";
  }
  ~Animated() override { std::filesystem::remove_all(folder); }
};

TEST_F(Animated, AStillShowsTheNamedClipAtItsTime) {
  const auto still = [&](const std::string& options) {
    return run_shell(COMMAND " " + path +
                     " --ortho --eye 1.2,1.2,1.5 --target 1.2,1.2,0 --fov 90 --size 3x3 --cell-aspect 1 --mode fixed "
                     "--char x --antialias off " +
                     options)
        .out;
  };
  EXPECT_EQ(still("--time 2 --animation none"), "   \n   \nx  \n");
  EXPECT_EQ(still("--time 2"), still("--time 6 --animation across"));
  EXPECT_EQ(still("--time 2"), "   \n   \n  x\n");
  EXPECT_EQ(still("--time 2 --animation rise"), "x  \n   \n   \n");
  EXPECT_THAT(run_shell(COMMAND " " + path + " --animation walk").err, testing::HasSubstr("1 across, 2 rise"));
}

TEST_F(Animated, TheDefaultViewHoldsTheWholeClip) {
  for (const char* time : {"0", "2", "3.99"}) {
    const std::string text = run_shell(COMMAND " " + path + " --mode fixed --char x --time " + time).out;
    // The clip spans 5 units over at most 80 columns, so the triangle has some tens of cells at most.
    EXPECT_GT(std::ranges::count(text, 'x'), 10) << time;
    EXPECT_EQ(text.substr(0, 80) + text.substr(23 * 81, 80), std::string(160, ' '));
    for (std::size_t row = 0; row < 24; ++row)
      EXPECT_EQ(text.substr(row * 81, 1) + text.substr(row * 81 + 79, 1), "  ");
  }
}

TEST_F(Animated, TheViewerPlaysPausesScrubsAndSwitches) {
  Pty pty({COMMAND, path});
  EXPECT_TRUE(pty.wait_for("clip 1/2 across"));
  pty.type(" ]..");
  EXPECT_TRUE(pty.wait_for("clip 2/2 rise 0.2/4.0 s paused"));
  pty.type(",c");
  EXPECT_TRUE(pty.wait_for("ortho  clip 2/2 rise 0.1"));
  pty.type(" ");
  EXPECT_TRUE(pty.wait_for("rise 1."));
}

}  // namespace
}  // namespace diorama::test
