#include <diorama/scene/parts.hpp>
#include <random>

#include "formats/readers.hpp"
#include "support.hpp"

namespace diorama::test {
namespace {

std::string binary_stl(const MeshData& mesh, std::string header = "", std::uint16_t spare = 0) {
  header.resize(80);
  std::string file = header + bytes_of(static_cast<std::uint32_t>(mesh.primitive_count()));
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
    const auto corner = [&](std::size_t k) { return mesh.positions[mesh.indices[i + k]]; };
    file += bytes_of(Vec3{0}, corner(0), corner(1), corner(2), spare);
  }
  return file;
}

std::string text_soup(const MeshData& mesh, std::string_view before, std::string_view vertex, std::string_view after) {
  std::string file;
  for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
    const Vec3 p = mesh.positions[mesh.indices[i]];
    file += std::format("{}{}{} {} {}{}", i % 3 == 0 ? before : "", vertex, p.x, p.y, p.z, i % 3 == 2 ? after : "");
  }
  return file;
}

std::string text_stl(const MeshData& mesh) {
  return "solid vertex holder\n" +
         text_soup(mesh, "facet normal 0 0 0\n outer loop", "\n  vertex ", "\n endloop\nendfacet\n") + "endsolid\n";
}

std::string vert(const MeshData& mesh) { return text_soup(mesh, "", " ", "\n"); }

TEST(Soups, ComeOutWholeAndIndexed) {
  const MeshData torus = torus_mesh(100, 60);
  const double volume = measure(Mesh(torus)).volume.value();
  for (const auto& [file, name] :
       {std::pair{binary_stl(torus), "a.stl"}, {text_stl(torus), "a.stl"}, {vert(torus), "a.vert"}}) {
    const Model model = load_bytes(file, name, {.smooth = false}).value();
    EXPECT_NEAR(measure(model).volume.value_or(0), volume, 1e-4);
    EXPECT_LT(parts(model)[0]->mesh.data().positions.size(), torus.positions.size() * 5 / 4);
    EXPECT_THAT(parts(model)[0]->mesh.data().colors, IsEmpty());
  }
}

TEST(Stl, IsUprightAlongZ) { EXPECT_EQ(loaded(text_stl(box_mesh()), "a.stl").up, axis::z); }

TEST(Stl, ReadsBothKindsOfFacetColour) {
  const auto color = [](const std::string& file) { return parts(loaded(file, "a.stl"))[0]->mesh.data().colors.at(0); };
  EXPECT_EQ(color(binary_stl(box_mesh(), "", 0x801f)), Color{0x0000ff});
  EXPECT_EQ(color(binary_stl(box_mesh(), "COLOR=abcd", 0x001f)), Color{0xff0000});
}

TEST(Stl, AWrongCountIsMendedOrReported) {
  const std::string file = binary_stl(box_mesh(), "solid");
  expect_box(loaded(std::string(file).replace(80, 1, 1, '\0'), "a.stl"));
  expect_box(loaded(file + "\r\n", "a.stl"));
  EXPECT_THAT(loaded(std::string(file).replace(80, 1, 1, 10), "a.stl").warnings, ElementsAre(HasSubstr("100 bytes")));
  EXPECT_THAT(get_load_error(file.substr(0, 400), "a.stl"),
              HasSubstr("byte 400: the file ends after 6 of the 12 triangles"));
}

TEST(Stl, TheHeaderColoursFacetsWithoutTheirOwn) {
  const auto get_color = [](const std::string& header, std::uint16_t attribute) {
    const Model model = loaded(binary_stl(box_mesh(), header, attribute), "a.stl");
    return parts(model)[0]->look.color;
  };
  EXPECT_EQ(get_color("COLOR=\xdc\x14\x15\xff", 0x8000), Color{0xdc1415});
  EXPECT_EQ(get_color("STLB COLOR=\xdc\x14\x15\xff", 0), Color{0xdc1415});
  EXPECT_EQ(get_color("COLOR=\xdc\x14\x15\xff,MATERIAL=\x10\x20\x30\xffspecambi", 0x8000), Color{0x102030});
  EXPECT_EQ(get_color("COLOR=", 0x8000), std::nullopt) << "all zeros";
  EXPECT_EQ(get_color("MATERIAL=Stainless steel", 0), std::nullopt);
  EXPECT_EQ(get_color(std::string(72, ' ') + "COLOR=ab", 0x8000), std::nullopt) << "truncated by the count";
}

TEST(Stl, TheHeaderColourFillsChunksWithoutFacetColours) {
  std::string file = binary_stl(torus_mesh(100, 60), "COLOR=\x10\x20\x30\xff", 0x8000);
  file.replace(file.size() - 2, 2, bytes_of(std::uint16_t{0x001f}));
  const Model model = load_bytes(file, "a.stl", {.smooth = false}).value();
  const MeshData& mesh = parts(model)[0]->mesh.data();
  EXPECT_EQ(mesh.colors[mesh.indices.front()], Color{0x102030});
  EXPECT_EQ(mesh.colors[mesh.indices.back()], Color{0xff0000});
  EXPECT_FALSE(parts(model)[0]->look.color);
}

TEST(Stl, ACountOfZeroIsRecognisedWithoutAnExtension) {
  for (const char* header : {"", "solid exported", "\xFF\xFE"})
    expect_box(loaded(binary_stl(box_mesh(), header).replace(80, 1, 1, '\0'), "-"));
}

TEST(Stl, OtherBinaryDataWithZerosAtTheCountIsNotTakenForIt) {
  std::mt19937 random(1);
  std::string noise, integers;
  for (int i = 0; i < 50; ++i) noise += bytes_of(static_cast<std::uint32_t>(random()));
  for (int i = 0; i < 50; ++i) integers += bytes_of(i);
  for (const std::string& body : {noise, integers, std::string(200, '\0'), std::string(200, 'x')})
    EXPECT_FALSE(formats::has_binary_stl_size(formats::Source(std::string(84, '\0') + body)));
}

TEST(Stl, EachSolidNameIsAPart) {
  const auto make_solid = [](const MeshData& mesh, const std::string& name) {
    return replaced(text_stl(mesh), "vertex holder", name);
  };
  const std::string quad =
      "solid quad\nouter loop\nvertex 0 0 9\nvertex 1 0 9\nvertex 1 1 9\nvertex 0 1 9\nendloop\nendsolid quad\n";
  // The torus spans several chunks.
  const Model model = loaded(make_solid(box_mesh(), "left wall") + quad + make_solid(torus_mesh(60, 40), "inlet") +
                                 "solid empty\nendsolid\n" + make_solid(box_mesh(), "left wall"),
                             "a.stl");
  std::vector<std::pair<std::string, std::size_t>> triangle_counts;
  for (const NamedPart& part : parts_of(model.scene)) triangle_counts.emplace_back(part.name, part.counts[2]);
  EXPECT_THAT(triangle_counts,
              ElementsAre(std::pair("left wall", 24U), std::pair("quad", 2U), std::pair("inlet", 4800U)));
  EXPECT_EQ(measure(parts(model)[1]->mesh).area, 1);
  EXPECT_EQ(parts(loaded(make_solid(box_mesh(), "OpenSCAD_Model"), "a.stl"))[0]->name, "");
}

TEST(Stl, SolidsThatAreClosedTogetherHaveAVolume) {
  std::string file = text_stl(box_mesh());
  file.insert(file.find("endfacet\n") + 9, "endsolid\nsolid wall\n");
  const Model model = loaded(file, "a.stl");
  EXPECT_EQ(parts(model).size(), 2U);
  expect_box(model);
  file.insert(file.find("  vertex 0 3 0"), "solid early\n");
  EXPECT_THAT(get_load_error(file, "a.stl"), HasSubstr("a solid starts in the middle of a facet"));
}

TEST(Stl, DamagedTextIsNoticed) {
  const std::string file = text_stl(box_mesh());
  EXPECT_THAT(get_load_error(file.substr(0, file.rfind("  vertex")), "a.stl"), HasSubstr("middle of a facet"));
  EXPECT_THAT(get_load_error(replaced(file, "vertex 0 3 0", "vortex"), "a.stl"),
              HasSubstr("line 7: a facet has only 2"));
  EXPECT_THAT(loaded(replaced(file, "endsolid", ""), "a.stl").warnings, ElementsAre(HasSubstr("endsolid")));
  expect_box(loaded(replaced(file, "\n  vertex", " vertex"), "a.stl"));
}

TEST(Vert, PassesNamesAndRefusesShortLines) {
  expect_box(loaded("Box 1\n" + vert(box_mesh()), "a.raw"));
  EXPECT_THAT(get_load_error(vert(box_mesh()) + "1 2 3 4 5 6 7 8\n", "a.vert"), HasSubstr("line 13"));
}

}  // namespace
}  // namespace diorama::test
