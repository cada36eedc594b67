#include <sys/stat.h>

#include <diorama/base/threads.hpp>
#include <diorama/formats/write.hpp>
#include <diorama/scene/parts.hpp>

#include "formats/assembly/part_names.hpp"
#include "support.hpp"

namespace diorama::test {
namespace {

const std::string box =
    "v 0 0 0\nv 2.0 0 0\nv 0 3 0\nv 2 3 0\nv 0 0 4\nv 2 0 4\nv 0 3 4\nv 2 3 4\n"
    "f 1 3 4 2\nf 5 6 8 7\nf 1 2 6 5\nf 3 7 8 4\nf 1 5 7 3\nf 2 4 8 6\n";
const std::string obj_triangle_vertices = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\n";

/// Many pieces long: each triangle follows its own vertices, and counts back to them.
std::string long_file(const MeshData& mesh) {
  std::string text;
  for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
    const Vec3 p = mesh.positions[mesh.indices[i]];
    text += std::format("v {} {} \\\n {}\n", p.x, p.y, p.z);
    if (i % 3 == 2) text += std::format("vn 0 0 1\nusemtl m{}\nf -3//-1 -2//-1 -1//-1\n", i % 7);
  }
  return text;
}

TEST(Obj, ReadsTheSameHoweverItIsTyped) {
  for (const auto& [from, to] : std::initializer_list<std::pair<const char*, const char*>>{{"\n", "\r\n"},
                                                                                           {"\n", "\r"},
                                                                                           {" ", " \t "},
                                                                                           {"\n", "  \n\n  "},
                                                                                           {"\n", " # note\n"},
                                                                                           {"v", "V"},
                                                                                           {"f", "F"},
                                                                                           {"2.0", "2,0"},
                                                                                           {"2.0", "+.2E+01"},
                                                                                           {" 3 ", " 3 \\ \r\n"},
                                                                                           {"6\n", "6/0/0\n"}}) {
    SCOPED_TRACE(to);
    const Model model = loaded(replaced(box, from, to), "a.obj");
    expect_box(model);
    EXPECT_THAT(model.warnings, IsEmpty());
  }
  std::string utf16 = "\xFF\xFE";
  for (const char c : box) utf16 += {c, '\0'};
  expect_box(loaded(utf16, "a.obj"));
}

TEST(Obj, ErrorsNameTheirLine) {
  EXPECT_EQ(get_load_error("v 0 0 0\r\nv 1 x 0\r\n", "a.obj"), "a.obj: line 2: 'x' is not a number");
  EXPECT_THAT(get_load_error("v 0 0 0\n\nv 1 0", "a.obj"), HasSubstr("line 3: the line ends"));
  EXPECT_THAT(get_load_error(box + "f 1 2 0\n", "a.obj"), HasSubstr("line 15: an index is 0"));
  EXPECT_THAT(get_load_error(box + "f 1 2 -9\n", "a.obj"), HasSubstr("line 15: index -9"));
  EXPECT_THAT(get_load_error(box + "l 1 4294967298\n", "a.obj"), HasSubstr("line 15: index 4294967298"));
  EXPECT_THAT(get_load_error("# nothing\n", "a.obj"), HasSubstr("no triangles"));
}

TEST(Obj, ALongFileReadsTheSameOnAnyNumberOfThreads) {
  const MeshData torus = torus_mesh(100, 60);
  const std::string text = long_file(torus);
  ASSERT_GT(text.size(), 1'000'000U);
  const double volume = measure(Mesh(torus)).volume.value();
  for (const int threads : {1, 4}) {
    const ThreadLimit limit(threads);
    std::vector<double> progress;
    const Model model = load_bytes(text, "a.obj", {.progress = [&](double done) { progress.push_back(done); }}).value();
    EXPECT_EQ(parts(model).size(), 7U);
    EXPECT_NEAR(measure(model).volume.value_or(0), volume, 1e-4);
    EXPECT_TRUE(progress.size() > 3 && std::ranges::is_sorted(progress) && progress.back() == 1);
    const auto lines = std::ranges::count(text, '\n');
    EXPECT_THAT(get_load_error(std::format("{0}v ?\n{0}v !\n", text), "a.obj"),
                HasSubstr(std::format("line {}: '?'", lines + 1)));
  }
}

TEST(Obj, ReadsLinesPointsAndVertexColours) {
  const Model model =
      loaded("v 0 0 0 1 0 0\nv 1 0 0 0 1 0\nv 0 1 0 0 0 1\nv 9 9 9\nf 1 2 3\nl 1 2 3 1\np 1 2\n", "a.obj");
  const Measures measures = measure(model);
  EXPECT_EQ(std::tuple(measures.triangles, measures.lines, measures.points), std::tuple(1, 3, 2));
  EXPECT_EQ(measures.bounds.max, glm::dvec3(1, 1, 0)) << "an unused vertex has no say";
  EXPECT_THAT(parts(model)[2]->mesh.data().colors, ElementsAre(Color{0xff0000}, Color{0x00ff00}, Color{0x0000ff}));
  EXPECT_FALSE(parts(model)[2]->look.color);
}

TEST(Obj, PolypaintColoursTheVerticesBeforeItsBlock) {
  const std::string block = "# The following MRGB block\n#MRGB ffff00000000ff00\r\n#MRGB ff0000FF\n";
  const Model model =
      loaded("o a\n" + obj_triangle_vertices + "f 1 2 3\no b\n" + obj_triangle_vertices + block + "f 4 5 6\n", "a.obj");
  EXPECT_THAT(parts(model)[0]->mesh.data().colors, testing::Each(Color{0xcccccc}));
  EXPECT_THAT(parts(model)[1]->mesh.data().colors, ElementsAre(Color{0xff0000}, Color{0x00ff00}, Color{0x0000ff}));
  EXPECT_THAT(model.warnings, IsEmpty());
  EXPECT_EQ(parts(loaded(block + obj_triangle_vertices + "f 1 2 3\n", "a.obj"))[0]->mesh.data().colors.at(2),
            Color{0x0000ff});
}

TEST(Obj, PolypaintSpansChunks) {
  constexpr unsigned vertex_count = 40'000;
  std::string vertices, block;
  for (unsigned i = 0; i < vertex_count; ++i) {
    vertices += std::format("v {} 0 0\n", i);
    block += std::format("{}ff{:06x}", i % 64 == 0 ? "\n#MRGB " : "", i);
  }
  const Model model = loaded(vertices + block, "a.obj");
  const MeshData& mesh = parts(model)[0]->mesh.data();
  ASSERT_EQ(mesh.colors.size(), vertex_count);
  for (unsigned i = 0; i < vertex_count; ++i)
    ASSERT_EQ(mesh.colors[i], Color{static_cast<unsigned>(mesh.positions[i].x + model.origin.x)});
}

TEST(Obj, MalformedPolypaintCostsOnlyTheColours) {
  for (const auto& [digits, expected] :
       {std::pair{"ffff0000ffzz0000", "line 7: 'ffzz0000' is not 8"},
        {"ffff0000ff", "'ff' is not 8"},
        {"ffff0000ffff0000ffff0000ffff0000", "more #MRGB colours than the 3 vertices"}}) {
    const Model model = loaded(std::format("{}#MRGB {}\nf 1 2 3\n", obj_triangle_vertices, digits), "a.obj");
    EXPECT_THAT(parts(model)[0]->mesh.data().colors, IsEmpty());
    EXPECT_THAT(model.warnings, ElementsAre(HasSubstr(expected)));
  }
}

TEST(Obj, OverTenThousandGroupsKeepTheirNames) {
  std::string text = obj_triangle_vertices;
  for (int i = 0; i < 10'050; ++i) text += std::format("g part{}\nf 1 2 3\n", i);
  const std::vector<NamedPart> named_parts = parts_of(load_bytes(text, "a.obj", {.smooth = false}).value().scene);
  ASSERT_EQ(named_parts.size(), 10'050U);
  EXPECT_EQ(named_parts.back().name, "part10049");
}

TEST(PartNames, OnlyNamesPastTheLimitAreMerged) {
  const formats::Source source(std::string_view{});
  const LoadOptions options;
  const formats::Provenance provenance{.path = "a.obj"};
  formats::Reading reading(source, provenance, provenance.path, options);
  formats::PartNames names(reading);
  for (std::uint64_t i = 0; i < formats::limits::named_parts; ++i) names.intern(std::to_string(i));
  EXPECT_THAT(reading.model.warnings, IsEmpty());
  EXPECT_EQ(names.intern("extra"), "");
  EXPECT_EQ(names.intern("7"), "7");
  EXPECT_THAT(reading.model.warnings, ElementsAre(HasSubstr("'extra' and later ones are merged")));
}

TEST(Obj, BoundsKeepEveryDigit) {
  const Measures measures =
      measure(loaded("v 0.1 6543210.123 0\nv 0.7 6543210.124 0\nv 0.1 6543211.001 0\nf 1 2 3", "a.obj"));
  EXPECT_EQ(measures.bounds.min, glm::dvec3(0.1, 6543210.123, 0));
  EXPECT_NEAR(measures.area, 0.6 * 0.878 / 2, 1e-6);
}

TEST(Obj, NormalsComeFromTheFileOrKeepCreases) {
  const Model given = loaded(obj_triangle_vertices + "vn 0 1 0\nvn 1 0 0\nf 1//2 2//1 3//1\n", "a.obj");
  EXPECT_THAT(parts(given)[0]->mesh.data().normals, ElementsAre(axis::x, axis::y, axis::y));
  EXPECT_EQ(parts(loaded(box, "a.obj"))[0]->mesh.data().normals.size(), 24U);
  EXPECT_THAT(parts(load_bytes(box, "a.obj", {.smooth = false}).value())[0]->mesh.data().normals, IsEmpty());
}

TEST(Obj, MaterialsColourTheirParts) {
  const TemporaryDirectory folder;
  folder.write("My Paints.mtl", "newmtl red paint\r\nKD 1 0 0\r\nd 0.5\r\nnewmtl plain\r\nTr 1\r\nKs oops\r\n");
  const Model model =
      loaded(obj_triangle_vertices + "mtllib my paints.MTL\no lid\nusemtl red paint\nf 1 2 3\nusemtl plain\nf 1 2 3\n",
             folder / "a.obj");
  const auto nodes = parts(model);
  ASSERT_EQ(nodes.size(), 2U);
  EXPECT_EQ(nodes[0]->name, "lid");
  EXPECT_EQ(nodes[0]->look.color, Color{0xff0000});
  EXPECT_EQ(nodes[0]->look.opacity, 0.5);
  EXPECT_FALSE(nodes[1]->look.color);
  EXPECT_EQ(nodes[1]->look.opacity, 1);
  EXPECT_THAT(model.warnings, ElementsAre(HasSubstr("My Paints.mtl: line 6")));
}

Model with_map(const TemporaryDirectory& folder, const std::string& map) {
  folder.write("a.mtl", "newmtl m\nmap_Kd " + map + "\n");
  return loaded(obj_triangle_vertices + "mtllib a.mtl\nusemtl m\nf 1/1 2/2 3/3\n", folder / "a.obj");
}

TEST(Obj, TexturesAreFoundAsOtherMachinesNamedThem) {
  const TemporaryDirectory folder;
  folder.write("Textures/Old Wood.png", two_pixel_png());
  for (const char* map : {R"(textures\old wood.PNG)", R"(C:\Users\me\Old Wood.png)", R"("Textures/Old Wood.png")",
                          "-bm 0.5 -mm 0 1 -blendu off Textures/Old Wood.png"}) {
    const Model model = with_map(folder, map);
    ASSERT_TRUE(parts(model)[0]->look.map.texture) << map;
    EXPECT_EQ(parts(model)[0]->look.map.texture.texels()[1], Color{0x0000ff});
    EXPECT_THAT(parts(model)[0]->mesh.data().uvs, ElementsAre(Vec2(0, 0), Vec2(1, 0), Vec2(0, 1)));
  }
  const TextureMap map = parts(with_map(folder, "-s 2 3 -o 0.5 0.25 0 -clamp on old wood.png"))[0]->look.map;
  EXPECT_EQ(map.texture_from_uv * Vec3(1), Vec3(2.5, 3.25, 1));
  EXPECT_EQ(map.wrap_v, Wrap::clamp);
}

/// The material that MTL `statements` give. colors.png is red then blue, and the other images are also two texels wide.
Surface load_material(const std::string& statements) {
  const TemporaryDirectory directory;
  directory.write("colors.png", two_pixel_png());
  directory.write("luminance.png", encode_png({2, 1, {Color{0xffffff}, Color{0x000000}}}).value());
  directory.write("alpha.png", encode_png({2, 1, {Color(255, 255, 255, 0), Color(0, 0, 0, 255)}}).value());
  directory.write("gray.png", encode_png({1, 1, {Color{0x404040}}}).value());
  directory.write("a.mtl", "newmtl m\n" + statements);
  return parts(loaded(obj_triangle_vertices + "mtllib a.mtl\nusemtl m\nf 1/1 2/2 3/3\n", directory / "a.obj"))[0]->look;
}

TEST(Obj, AnOpacityMapBecomesTheAlphaOfTheColourMap) {
  for (const auto& [map, left, right] : {std::tuple{"luminance.png", 255, 0},
                                         {"alpha.png", 0, 255},
                                         {"-imfchan l alpha.png", 255, 0},
                                         {"-imfchan b colors.png", 0, 255},
                                         {"-o 0.5 0 luminance.png", 0, 255},
                                         {"colors.png", 255, 255},
                                         {"-s nan luminance.png", 255, 255},
                                         {"missing.png", 255, 255}}) {
    const Surface material = load_material(std::format("map_Kd colors.png\nmap_d {}\n", map));
    EXPECT_EQ(material.map.texture.texels()[0], Color(255, 0, 0, left)) << map;
    EXPECT_EQ(material.map.texture.texels()[1], Color(0, 0, 255, right)) << map;
    EXPECT_EQ(material.alpha, Alpha::mask) << map;
  }
}

TEST(Obj, AnOpacityMapNeedsNoColourMap) {
  const Surface material = load_material("Kd 0 0 0\nmap_d luminance.png\n");
  EXPECT_EQ(material.color, Color{0x000000});
  EXPECT_EQ(material.map.texture.texels()[0], Color{0xffffff});
  EXPECT_EQ(material.map.texture.texels()[1].a, 0);
}

TEST(Obj, PartialOpacityIsBlended) {
  const Surface glass = load_material("map_Kd colors.png\nmap_d gray.png\n");
  EXPECT_EQ(glass.alpha, Alpha::blend);
  EXPECT_EQ(glass.map.texture.texels()[1], Color(0, 0, 255, 0x40));
  EXPECT_EQ(load_material("d 0.3\nmap_d luminance.png\n").alpha, Alpha::blend);
}

TEST(Obj, ReferencesOpenOnlyRegularFiles) {
  const TemporaryDirectory folder;
  ASSERT_EQ(mkfifo((folder / "pipe.png").c_str(), 0600), 0);
  folder.write("cut.png", two_pixel_png().substr(0, 45));
  for (const auto& [map, cause] : {std::pair{"pipe.png", "not a regular file"},
                                   {"/dev/null", "--asset-root"},
                                   {"http://example.invalid/a.png", "URL"},
                                   {"gone.png", "no such file"},
                                   {"cut.png", "damaged"}}) {
    const Model model = with_map(folder, map);
    EXPECT_EQ(measure(model).triangles, 1U);
    EXPECT_THAT(model.warnings, ElementsAre(AllOf(HasSubstr(map), HasSubstr(cause))));
  }
}

}  // namespace
}  // namespace diorama::test
