#include "archive_writers.hpp"
#include "support.hpp"

namespace diorama::test {
namespace {

std::string object(int id, const MeshData& mesh, std::string_view attributes = "",
                   const std::vector<std::string>& of_triangles = {}) {
  std::string xml = std::format("<object id='{}' {}><mesh><vertices>\n", id, attributes);
  for (const Vec3& p : mesh.positions) xml += std::format("<vertex x='{}' y='{}' z='{}'/>\n", p.x, p.y, p.z);
  xml += "</vertices><triangles>\n";
  for (std::size_t i = 0; i < mesh.primitive_count(); ++i) {
    xml +=
        std::format("<triangle v1='{}' v2='{}' v3='{}' {}></triangle>\n", mesh.indices[3 * i], mesh.indices[3 * i + 1],
                    mesh.indices[3 * i + 2], i < of_triangles.size() ? of_triangles[i] : "");
  }
  return xml + "</triangles></mesh></object>";
}

std::string model_xml(std::string_view resources, std::string_view build = "<item objectid='1'/>",
                      std::string_view unit = "millimeter") {
  return std::format("<model unit='{}'><resources>{}</resources><build>{}</build></model>", unit, resources, build);
}

std::string package(const std::string& model, ZipFiles files = {}) {
  files.emplace_back("3D/3dmodel.model", model);
  return make_zip(files);
}

Color corner_color(const NodeData* part, std::size_t corner) {
  return part->mesh.data().colors.at(part->mesh.data().indices[corner]);
}

TEST(ThreeMf, TransformsAndUnitsGiveMillimetres) {
  const std::string group =
      "<object id='2'><components><component objectid='1' transform='0 1 0 -1 0 0 0 0 1 0 0 0'/></components></object>";
  const Model model =
      loaded(package(model_xml(object(1, box_mesh()) + group,
                               "<item objectid='2' transform='1 0 0 0 1 0 0 0 -1 100000 0 0'/>", "inch")),
             "a");
  const Measures measures = measure(model);
  EXPECT_EQ(std::pair(model.unit, model.up), std::pair(std::string("mm"), axis::z));
  EXPECT_LT(glm::distance(measures.bounds.min, glm::dvec3(99997, 0, -4) * 25.4), 1e-4);
  EXPECT_NEAR(measures.volume.value_or(0), 24 * std::pow(25.4, 3), 0.1);
}

TEST(ThreeMf, LongListsReadTheSameInPiecesAsWhole) {
  const MeshData torus = torus_mesh(80, 50);
  const std::string xml = model_xml(object(1, torus) + object(2, torus), "<item objectid='2'/>");
  for (const char* start : {"", "<!-- <vertices> -->"}) {
    EXPECT_NEAR(measure(loaded(package(start + xml), "a")).volume.value_or(0), *measure(Mesh(torus)).volume, 1e-6);
    const auto line = std::ranges::count(xml, '\n');
    EXPECT_THAT(get_load_error(package(start + std::string(xml).insert(xml.rfind("v3='") + 4, "9999")), "a"),
                HasSubstr(std::format("3dmodel.model, line {}: index 9999", line)));
    EXPECT_THAT(get_load_error(package(start + replaced(xml, "objectid='2'", "objectid='3'")), "a"),
                HasSubstr(std::format("line {}: there is no object 3", line + 1)));
  }
}

TEST(ThreeMf, ReadsMaterialsColoursAndTextures) {
  const std::string properties = R"(<basematerials id='5'><base displaycolor='#00FF0080'/></basematerials>
      <m:colorgroup id='6'><m:color color='#FF0000'/><m:color color='#0000ffff'/></m:colorgroup>
      <m:texture2d id='7' path='/3D/My%20Skin.PNG' tilestyleu='mirror'/>
      <m:texture2dgroup id='8' texid='7'><m:tex2coord u='0.25' v='0.75'/></m:texture2dgroup>
      <m:multiproperties id='9' pids='5 6'><m:multi pindices='0 1'/></m:multiproperties>)";
  const auto with = [&](const std::vector<std::string>& triangles) {
    return loaded(package(model_xml(properties + object(1, box_mesh(), "pid='5' pindex='0'", triangles)),
                          {{"3D/my skin.png", two_pixel_png()}}),
                  "a");
  };
  const Surface plain = parts(with({}))[0]->look;
  EXPECT_EQ(plain.color, Color{0x00ff00});
  EXPECT_NEAR(plain.opacity, 0.5, 0.01);

  const Model model = with({"pid='6' p1='0' p2='1' p3='0'", "", "pid='9' p1='0'", "pid='8' p1='0'"});
  expect_box(model);
  const auto nodes = parts(model);
  ASSERT_EQ(nodes.size(), 2U);
  EXPECT_EQ((std::array{corner_color(nodes[0], 0), corner_color(nodes[0], 1), corner_color(nodes[0], 3),
                        corner_color(nodes[0], 6)}),
            (std::array<Color, 4>{0xff0000, 0x0000ff, 0x00ff00, 0x0000ff}));
  EXPECT_TRUE(nodes[1]->look.map.texture && nodes[1]->look.map.wrap_u == Wrap::mirror);
  EXPECT_THAT(nodes[1]->mesh.data().uvs, testing::Each(Vec2(0.25, 0.75)));
}

TEST(ThreeMf, BambuProjectsShowFilamentsAndHideModifiers) {
  const std::string main =
      model_xml(R"(<object id='9'><components><component p:path='/3D/Objects/o.model' objectid='1'/>
      <component p:path='/3D/Objects/o.model' objectid='2'/></components></object>)",
                "<item objectid='9'/>");
  const Model model = loaded(
      package(main,
              {{"3D/Objects/o.model", model_xml(object(1, box_mesh(), "", {"paint_color='0C'", "paint_color='44403'"}) +
                                                    object(2, torus_mesh(4, 4)),
                                                "")},
               {"Metadata/project_settings.config", R"({"filament_colour": ["#FF0000", "#00FF00", "#0000FF"]})"},
               {"Metadata/model_settings.config", R"(<config><object id='9'><metadata key='extruder' value='2'/>
          <part id='1' subtype='normal_part'><metadata key='name' value='body'/></part>
          <part id='2' subtype='negative_part'><metadata key='name' value='hole'/></part></object></config>)"}}),
      "a");
  expect_box(model);
  const NodeData* body = parts(model)[0];
  EXPECT_EQ(body->name, "body");
  EXPECT_EQ((std::array{corner_color(body, 0), corner_color(body, 3), corner_color(body, 6)}),
            (std::array<Color, 3>{0x0000ff, 0xff0000, 0x00ff00}));
  EXPECT_THAT(model.warnings, ElementsAre(HasSubstr("'hole'")));
}

TEST(ThreeMf, PrusaProjectsAreSplitIntoTheirVolumes) {
  MeshData mesh = box_mesh();
  mesh.positions.emplace_back(50);
  mesh.indices.insert(mesh.indices.end(), {0, 1, 8});
  const Model model = loaded(
      package(model_xml(object(1, mesh)),
              {{"Metadata/Slic3r_PE.config", "; extruder_colour = \"\";#00FF00\n; filament_colour = #FF8000;#FF8000\n"},
               {"Metadata/Slic3r_PE_model.config", R"(<config><object id='1'><volume firstid='0' lastid='3'/>
          <volume firstid='4' lastid='11'><metadata type='volume' key='extruder' value='2'/></volume>
          <volume firstid='12' lastid='12'><metadata type='volume' key='volume_type' value='SupportBlocker'/></volume></object></config>)"}}),
      "a");
  expect_box(model);
  EXPECT_EQ(parts(model).at(0)->look.color, Color{0xff8000});
  EXPECT_EQ(parts(model).at(1)->look.color, Color{0x00ff00});
}

TEST(ThreeMf, DamageIsNamed) {
  const std::string file = package(model_xml(object(1, box_mesh())));
  EXPECT_THAT(get_load_error(file.substr(0, 200), "a.3mf"), HasSubstr("byte 200"));
  EXPECT_THAT(get_load_error(std::string(file).replace(120, 4, "oops"), "a.3mf"),
              HasSubstr("'3D/3dmodel.model' is damaged"));
  EXPECT_THAT(get_load_error(package("<model>\n<resources></model>"), "a.3mf"),
              HasSubstr("line 2: the XML is damaged"));
  EXPECT_THAT(get_load_error(make_zip({{"part.stl", ""}}), "a.3mf"), HasSubstr("unpack"));
  EXPECT_THAT(
      get_load_error(package(model_xml("<object id='1'><components><component objectid='1'/></components></object>")),
                     "a"),
      HasSubstr("component of itself"));
}

TEST(ThreeMfLimits, AreRefusedAtOnce) {
  const auto tower = [](int levels, int copies) {
    std::string resources = object(levels, box_mesh());
    for (int id = 1; id < levels; ++id) {
      resources += std::format("<object id='{}'><components>", id);
      for (int i = 0; i < copies; ++i) resources += std::format("<component objectid='{}'/>", id + 1);
      resources += "</components></object>";
    }
    return package(model_xml(resources));
  };
  expect_over_limit(tower(60, 2), "placed objects");
  expect_over_limit(tower(2000, 1), "levels of components");
  expect_over_limit(set_first_entry_size(tower(1, 0), 0xfffffff0), "unpacked bytes");
}

TEST(ThreeMfLimits, TwentyFiveMillionEmptyElementsAreRejectedUnderAMemoryCap) {
  const std::string file = package(model_xml(object(1, box_mesh()) + repeat_text("<a/>", 25'000'000)));
  EXPECT_LT(file.size(), 110'000U);
  [[maybe_unused]] const std::clock_t start = std::clock();
  expect_over_limit(file, "the XML elements of '3D/3dmodel.model'");
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
  EXPECT_LT(std::clock() - start, 3 * CLOCKS_PER_SEC);
#endif
}

TEST(ThreeMfLimits, NoPositionInThePackageHidesATreeFromTheLimit) {
  const std::string box = model_xml(object(1, box_mesh()));
  const std::string elements = repeat_text("<a/>", 1'000'000);
  for (const std::string& file :
       {package(replaced(box, "<vertices>", "<!-- --><vertices>" + elements)),
        package(replaced(box, "<vertices>", "<vertices><vertex" + repeat_text(" a=''", 2'000'000) + "/>")),
        package(box, {{"_rels/.rels", "<r>" + elements + "</r>"}})}) {
    expect_over_limit(file, "the XML elements");
  }
}

TEST(ThreeMfLimits, RealDataMayExceedTheBaseAllowance) {
  // A flat grid compresses better than any scan, and the comment puts all of it into the tree.
  MeshData grid;
  constexpr std::uint32_t side = 280;
  for (std::uint32_t i = 0; i < side * side; ++i) {
    grid.positions.emplace_back(i % side, i / side, 0);
    if (i % side > 0 && i >= side)
      grid.indices.insert(grid.indices.end(), {i, i - 1, i - side, i - 1, i - side - 1, i - side});
  }
  const Model model = loaded(package("<!-- -->" + model_xml(object(1, grid))), "a");
  EXPECT_EQ(parts(model).at(0)->mesh.data().primitive_count(), 2 * (side - 1) * (side - 1));
}

TEST(ThreeMfLimits, ThousandsOfDuplicatedObjectsAreRead) {
  const std::string box = replaced(replaced(object(1, box_mesh()), "></triangle>", "/>"), "<object id='1' ", "");
  std::string resources;
  for (int id = 1; id <= 20'000; ++id) resources += std::format("<object id='{}'", id) + box;
  expect_box(loaded(package(model_xml(resources, "<item objectid='20000'/>")), "a"));
}

TEST(ThreeMf, RequiredExtensionsThatAreNotImplementedAreNamed) {
  const auto make_model = [](const char* required) {
    return replaced(model_xml(object(1, box_mesh())), "<model ",
                    std::format(R"(<model requiredextensions='{}'
        xmlns:s='http://schemas.microsoft.com/3dmanufacturing/production/2015/06'
        xmlns:p='http://schemas.microsoft.com/3dmanufacturing/slice/2015/07'
        xmlns:bo='http://schemas.3mf.io/3dmanufacturing/booleanoperations/2023/07' )",
                                required));
  };
  expect_box(loaded(package(make_model(" s ")), "a"));
  EXPECT_THAT(get_load_error(package(make_model("p s bo")), "a"),
              AllOf(HasSubstr("slice"), HasSubstr("booleanoperations"), testing::Not(HasSubstr("production"))));
  EXPECT_THAT(
      get_load_error(package(model_xml("", "<item p:path='/o.model' objectid='1'/>"), {{"o.model", make_model("bo")}}),
                     "a"),
      AllOf(HasSubstr("o.model, line 1"), HasSubstr("booleanoperations")));
}

}  // namespace
}  // namespace diorama::test
