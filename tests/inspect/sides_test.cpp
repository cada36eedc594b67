#include "support.hpp"

namespace diorama::test {
namespace {

using SidesOption = CommandTest;

TEST_F(SidesOption, BothAndSectionsShowBackFaces) {
  // The unit square in the plane z = 0, facing +z, with a single-sided material.
  write("square.gltf", R"({"asset":{"version":"2.0"},"materials":[{}],
      "buffers":[{"uri":"data:;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAAAACAPwAAgD8AAAAA"}],
      "bufferViews":[{"buffer":0,"byteLength":48}],
      "accessors":[{"bufferView":0,"componentType":5126,"count":4,"type":"VEC3"}],
      "meshes":[{"primitives":[{"attributes":{"POSITION":0},"mode":5,"material":0}]}]})");
  const auto is_drawn = [&](const std::string& options) {
    return out("diorama square.gltf --size 20x10 --mode fixed --char X " + options).contains('X');
  };
  EXPECT_TRUE(is_drawn("--eye 0,0,3"));
  EXPECT_FALSE(is_drawn("--eye 0,0,-3"));
  EXPECT_FALSE(is_drawn("--eye 0,0,-3 --sides auto"));
  EXPECT_TRUE(is_drawn("--eye 0,0,-3 --sides both"));
  EXPECT_TRUE(is_drawn("--eye 0,0,-3 --section x=0.5"));
  EXPECT_TRUE(is_drawn("--eye 0,0,-3 --draw wire"));
}

}  // namespace
}  // namespace diorama::test
