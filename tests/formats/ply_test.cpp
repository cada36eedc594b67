#include <diorama/formats/write.hpp>

#include "support.hpp"

namespace diorama::test {
namespace {

const std::string xyz = "property float x\nproperty float y\nproperty float z\n";
const std::string rgb = "property uchar red\nproperty uchar green\nproperty uchar blue\n";
const std::string ply_index_property = "property list uchar int vertex_indices\n";

std::string square(const std::string& element, const std::string& rows) {
  return "ply\nformat ascii 1.0\nelement vertex 4\n" + xyz + element + "end_header\n0 0 0\n1 0 0\n1 1 0\n0 1 0\n" +
         rows;
}

/// With doubles, an element that means nothing to us, and properties round those that do.
std::string write_ply(const MeshData& mesh, const std::string& encoding) {
  std::string file = std::format(
      "ply\nformat {} 1.0\ncomment a torus\nelement camera 1\nproperty list uchar short view\nelement vertex {}\n"
      "property short quality\nproperty double z\nproperty double y\nproperty double x\nelement face {}\n{}"
      "property uchar flags\nend_header\n",
      encoding, mesh.positions.size(), mesh.primitive_count(), ply_index_property);
  const auto put = [&](auto value) {
    std::string bytes = encoding == "ascii" ? std::format("{} ", +value) : bytes_of(value);
    if (encoding == "binary_big_endian") std::ranges::reverse(bytes);
    file += bytes;
  };
  const auto row = [&](auto... values) {
    (put(values), ...);
    if (encoding == "ascii") file += '\n';
  };
  row(std::uint8_t{2}, std::int16_t{7}, std::int16_t{8});
  for (const Vec3& p : mesh.positions) row(std::int16_t{-1}, double{p.z}, double{p.y}, p.x + 4e6);
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
    row(std::uint8_t{3}, mesh.indices[i], mesh.indices[i + 1], mesh.indices[i + 2], std::uint8_t{0});
  }
  return file;
}

TEST(Ply, EveryEncodingGivesTheSameMesh) {
  const MeshData torus = torus_mesh(150, 100);
  const double volume = measure(Mesh(torus)).volume.value();
  for (const char* encoding : {"ascii", "binary_little_endian", "binary_big_endian"}) {
    const std::string file = write_ply(torus, encoding);
    const Measures measures = measure(loaded(file, "a.ply"));
    EXPECT_EQ(measures.triangles, 30'000U);
    EXPECT_NEAR(measures.volume.value_or(0), volume, 1e-4);
    EXPECT_EQ(measures.bounds.max.x, 4'000'004);
    EXPECT_THAT(get_load_error(file.substr(0, file.size() - 100), "a.ply"), HasSubstr("ends")) << encoding;
  }
}

TEST(Ply, PlainBinaryFacesMayMixSizesAndAreChecked) {
  std::string file =
      std::format("ply\nformat binary_little_endian 1.0\nelement vertex 4\n{}element face 20000\n{}end_header\n{}", xyz,
                  ply_index_property, bytes_of(Vec3(0, 0, 0), Vec3(1, 0, 0), Vec3(1, 1, 0), Vec3(0, 1, 0)));
  for (int i = 0; i < 20'000; ++i) file += i % 100 == 0 ? bytes_of('\4', 0, 1, 2, 3) : bytes_of('\3', 0, 1, 2);
  EXPECT_EQ(measure(load_bytes(file, "a", {.smooth = false}).value()).area, 200 + 19'800 / 2);
  EXPECT_THAT(get_load_error(file.replace(file.size() - 5 * 13 + 1, 4, bytes_of(-1)), "a"), HasSubstr("index -1"));
}

TEST(Ply, ReadsPolygonsStripsAndEdges) {
  EXPECT_EQ(measure(loaded(square("element face 1\n" + ply_index_property, "4 0 1 2 3\n"), "a")).area, 1);
  const Measures strips =
      measure(loaded(square("element tristrips 1\n" + ply_index_property, "8 0 1 3 2 -1 0 1 2\n"), "a"));
  EXPECT_EQ(std::pair(strips.triangles, strips.area), std::pair(std::size_t{3}, 1.5));
  EXPECT_EQ(
      measure(loaded(square("element edge 2\nproperty int vertex1\nproperty int vertex2\n", "0 1\n1 2\n"), "a")).lines,
      2U);
}

TEST(Ply, FaceColoursDoNotBleed) {
  const Model model =
      loaded(square("element face 2\n" + ply_index_property + rgb, "3 0 1 2 255 0 0\n3 0 2 3 0 0 255\n"), "a");
  const MeshData& mesh = parts(model)[0]->mesh.data();
  for (std::size_t i = 0; i < 6; ++i) EXPECT_EQ(mesh.colors[mesh.indices[i]], Color{i < 3 ? 0xff0000U : 0x0000ffU});
}

TEST(Ply, VertexColoursOfAnyType) {
  for (const auto& [type, row] : {std::pair{"uchar", "255 51 0"}, {"float", "1 0.2 0"}, {"ushort", "65535 13107 0"}}) {
    const std::string header = "ply\nformat ascii 1.0\nelement vertex 1\n" + xyz + replaced(rgb, "uchar", type);
    EXPECT_THAT(parts(loaded(header + "end_header\n0 0 0 " + row, "a"))[0]->mesh.data().colors,
                ElementsAre(Color{0xff3300}));
  }
}

TEST(Ply, ATextureIsNamedInAComment) {
  const TemporaryDirectory folder;
  folder.write("skin.png", two_pixel_png());
  const std::string element =
      "comment TextureFile skin.png\nelement face 1\n" + ply_index_property + "property list uchar float texcoord\n";
  const Model model = loaded(square(element, "3 0 1 2 6 0 0 1 0 1 0.5\n"), folder / "a.ply");
  EXPECT_TRUE(parts(model)[0]->look.map.texture);
  EXPECT_THAT(parts(model)[0]->mesh.data().uvs, ElementsAre(Vec2(0, 0), Vec2(1, 0), Vec2(1, 0.5)));
}

TEST(Ply, EachFaceSelectsItsTexture) {
  const TemporaryDirectory directory;
  directory.write("a.png", two_pixel_png());
  directory.write("b.png", encode_png({1, 1, {Color{0x00ff00}}}).value());
  const std::string element =
      "comment TextureFile a.png\ncomment TextureFile unused.png\ncomment TextureFile b.png\nelement face 4\n" +
      ply_index_property + "property list uchar float texcoord\nproperty int texnumber\n";
  const std::string quad = "4 0 1 2 3 8 0 0 1 0 1 1 0 1 ", triangle = "3 0 1 2 6 0 0 1 0 1 1 ";
  const Model model =
      loaded(square(element, std::format("{0}2\n{1}0\n{1}2\n{0}-1\n", quad, triangle)), directory / "a.ply");
  std::vector<std::pair<std::size_t, double>> texel_counts_and_areas;
  for (const NodeData* node : parts(model))
    texel_counts_and_areas.emplace_back(node->look.map.texture.texels().size(), measure(node->mesh).area);
  EXPECT_THAT(texel_counts_and_areas, ElementsAre(std::pair(3U, 0.5), std::pair(1U, 1.5), std::pair(0U, 1.0)));
  EXPECT_THAT(model.warnings, IsEmpty());
}

TEST(Ply, ALineMayHoldSeveralRowsOrSurplusValues) {
  const MeshData torus = torus_mesh(100, 60);
  const std::string file = write_ply(torus, "ascii");
  const std::size_t body_offset = file.find("end_header\n") + 11;
  const std::string header = file.substr(0, body_offset), body = file.substr(body_offset);
  const double expected_volume = measure(Mesh(torus)).volume.value();
  for (const int rows_per_line : {2, 7, 1'000'000}) {
    std::string packed = body;
    for (int row_index = 0; char& c : packed) {
      if (c == '\n' && ++row_index % rows_per_line != 0) c = ' ';
    }
    const Model model = load_bytes(header + packed, "a", {.smooth = false}).value();
    EXPECT_NEAR(measure(model).volume.value_or(0), expected_volume, 1e-4) << rows_per_line;
    EXPECT_THAT(model.warnings, IsEmpty());
  }
  // As many surplus values as a vertex has, so that they could pass for another.
  const Model model = load_bytes(header + replaced(body, "\n", "1 1 1 1\n"), "a", {.smooth = false}).value();
  EXPECT_NEAR(measure(model).volume.value_or(0), expected_volume, 1e-4);
  EXPECT_THAT(model.warnings, ElementsAre(HasSubstr("line 15: values after the properties")));
}

TEST(Ply, ATruncatedFileWithSurplusValuesIsRejected) {
  const std::string header = "ply\nformat ascii 1.0\nelement vertex 4\n" + xyz + "end_header\n";
  EXPECT_THAT(get_load_error(header + "0 0 0 9 9 9\n1 0 0 9 9 9\n1 1 0 9 9 9\n", "a"),
              HasSubstr("line 10: the file has fewer lines"));
}

TEST(Ply, ErrorsNameTheirPlace) {
  const std::string face = "element face 1\n" + ply_index_property;
  EXPECT_THAT(get_load_error(square(face, "3 0 1 4\n"), "a"),
              HasSubstr("line 14: index 4 is not one of the 4 vertices"));
  EXPECT_THAT(get_load_error(square(face, "3 0 1\n"), "a"), HasSubstr("line 14: the line ends"));
  EXPECT_THAT(get_load_error(square("property quad w\n", ""), "a"), HasSubstr("line 7: 'quad' is not a PLY type"));
  EXPECT_THAT(get_load_error(square("property_float w\n", ""), "a"),
              HasSubstr("line 7: 'property_float' is not a PLY"));
  EXPECT_THAT(get_load_error("ply\nformat ascii 1.0\n", "a"), HasSubstr("end_header"));
}

}  // namespace
}  // namespace diorama::test
