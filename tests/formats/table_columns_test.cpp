// Which columns of a table are selected, and which tables are rejected as ambiguous.

#include <simdjson.h>

#include <diorama/formats/table.hpp>
#include <random>
#include <ranges>

#include "app/info.hpp"
#include "support.hpp"

namespace diorama::test {
namespace {

/// Generates rows of space-separated fields, one for each letter of `kinds`.
std::string generate_table(std::string_view kinds, int row_count = 120, unsigned seed = 1) {
  std::mt19937 random(seed);
  std::uniform_real_distribution<double> real(-5, 5);
  std::string text;
  for (int row = 0; row < row_count; ++row) {
    for (const char kind : kinds) {
      const glm::dvec3 normal = glm::normalize(glm::dvec3(real(random), real(random), real(random)));
      switch (kind) {
        case 'f': text += std::format("{:.4f}", real(random)); break;
        case 'i': text += std::to_string(row + 1); break;                        // counter
        case 'k': text += std::to_string(100 + row + row / 50 * 1000); break;    // ids in blocks
        case 'u': text += std::to_string(row * 7919 % 10007); break;             // unordered ids
        case 's': text += std::format("{:.2f}", row * 0.01); break;              // elapsed seconds
        case 'e': text += std::format("{:.2f}", 1.7e9 + row * 0.01); break;      // Unix time
        case 'p': text += std::format("{:.3f}", 512'000 + real(random)); break;  // projected coordinate
        case 'I': text += std::to_string(random() % 2048); break;                // intensity
        case 'c': text += std::to_string(random() % 256); break;                 // color channel
        case 'r': text += std::to_string(random() % 3 + 1); break;               // return number or type
        case 'g': text += std::format("{} {}", row % 12, row / 12); break;       // grid indices
        case 'n': text += std::format("{:.4f} {:.4f} {:.4f}", normal.x, normal.y, normal.z); break;
        case '0': text += '0'; break;
        default: text += "GND";
      }
      text += ' ';
    }
    text.back() = '\n';
  }
  return text;
}

std::string to_csv(std::string text) {
  std::ranges::replace(text, ' ', ',');
  return text;
}

/// The numbers of the selected columns, such as "2,3,4", or the error message.
std::string get_selected_columns(std::string_view text, const char* name = "a.txt",
                                 std::vector<std::string> columns = {}) {
  const auto model = load_bytes(text, name, {.columns = std::move(columns)});
  if (!model) return model.error().message;
  std::string numbers;
  for (const ColumnReference& column : model->columns)
    numbers += std::format("{}{}", numbers.empty() ? "" : ",", column.number);
  return numbers;
}

TEST(TableColumns, UnnamedColumnsAreInferredFromTheirValues) {
  // Each entry has the expected column numbers, and space-separated layouts for `generate_table`.
  for (const auto& [expected, layouts] : std::initializer_list<std::pair<const char*, std::string_view>>{
           {"1,2,3", "fff iff ffff fffI fffn IIII gf gff gfn i0fI sffI ppfIrr ppfIrrc fffffffff"},
           {"1,2,3,4,5,6", "fffccc iffccc fffcccn fffcccr fffcccI"},
           {"1,2,3,5,6,7", "fffIccc fffIcccrr"},
           {"1,2,3,7,8,9", "fffnccc"},
           {"2,3,4", "ifff ufff kfffT kIIIT iffffff iff0 efff sppf Tfff"},
           {"2,3,4,5,6,7", "ufffccc"},
           {"3,4,5", "iefff"}}) {
    for (const auto layout : layouts | std::views::split(' ')) {
      const std::string_view kinds(layout);
      for (const unsigned seed : {1, 2, 3}) {
        const std::string text = generate_table(kinds, 40 * static_cast<int>(seed), seed);
        EXPECT_EQ(get_selected_columns(seed == 2 ? to_csv(text) : text), expected) << kinds << ", seed " << seed;
      }
    }
  }
}

TEST(TableColumns, AmbiguousColumnsFailWithBothSelections) {
  for (const auto& [text, first, second] : std::initializer_list<std::tuple<std::string, const char*, const char*>>{
           {generate_table("sfff"), "1,2,3", "2,3,4"},
           {generate_table("iffI"), "1,2,3", "2,3,4"},
           {generate_table("rfff"), "1,2,3", "2,3,4"},
           {generate_table("irfff"), "2,3,4", "3,4,5"},
           {"2024 1 5 12 0.5 1.5 2.5\n2024 1 5 13 0.6 1.4 2.7\n", "1,2,3", "5,6,7"},
           {"x1 y1 z1 x2 y2 z2\n" + generate_table("ffffff"), "1,2,3 (x1, y1, z1)", "4,5,6 (x2, y2, z2)"},
           {"X Y Z X Y Z\n" + generate_table("ffffff"), "1,2,3", "4,5,6"},
           {"a b x y\n" + generate_table("ffff"), "3,4,1", "3,4,2"}}) {
    EXPECT_THAT(get_selected_columns(text), AllOf(HasSubstr("ambiguous"), HasSubstr(std::format("--columns {}", first)),
                                                  HasSubstr(std::format("--columns {}", second))));
    EXPECT_EQ(get_selected_columns(text, "a.txt", {"2", "3", "4"}), "2,3,4");
  }
  EXPECT_THAT(get_selected_columns("0.0 5 6.5 7.5\n0.1 1 2.5 3\n0.2 3 1.5 4\n0.3 2 2 2\n"),
              AllOf(HasSubstr("(0, 5, 6.5)"), HasSubstr("(5, 6.5, 7.5)")));
}

TEST(TableColumns, AGridWiderThanTheHeadHasNoIdColumn) {
  std::string text;
  for (int i = 0; i < 5000; ++i) text += std::format("{} {} {}.5 {}.25\n", i % 500, i / 500, i % 7, i % 5);
  EXPECT_EQ(get_selected_columns(text), "1,2,3");
}

TEST(TableColumns, NamesTakePrecedence) {
  for (const auto& [header, kinds, expected] : std::initializer_list<std::array<const char*, 3>>{
           {"x,y,z,value", "ifff", "1,2,3"},
           {"value,y,x", "fff", "3,2,1"},
           {"z,a,b", "fff", "2,3,1"},
           {"x1,x2,y", "fff", "1,2,3"},
           {"id,lon,lat,temperature,humidity", "Iffff", "2,3,4"},
           {"time,latitude,longitude,mag,depth", "sffff", "3,2,5"},
           {"vx,vy,vz,px,py,pz", "ffffff", "4,5,6"},
           {"RotX,RotY,RotZ,PosX,PosY,PosZ", "ffffff", "4,5,6"},
           {"x_err,y_err,z_err,X (m),Y (m),Z (m)", "ffffff", "4,5,6"},
           {"Normals:0,Normals:1,Normals:2,Points:0,Points:1,Points:2", "nfff", "4,5,6"},
           {"a,b,c,nx,ny,nz", "fffn", "1,2,3"},
           {"P,N,E,Z,D", "IfffT", "3,2,4"},
           {"time,a,b,c", "sfff", "2,3,4"},
           {"Point No,a,b,c", "Ifff", "2,3,4"},
           {",a,b,c", "ufff", "2,3,4"},
           {"red,green,blue,a,c,d", "cccfff", "4,5,6,1,2,3"},
           {"w,x,y,z,450,550", "ffffff", "2,3,4"},
           {"Offset,10,20,30\nv,z,y,x", "ffff", "4,3,2"},
           {"# Columns: v z y x", "ffff", "4,3,2"}}) {
    const std::string text = std::format("{}\n{}", header, to_csv(generate_table(kinds)));
    EXPECT_EQ(get_selected_columns(text), expected) << header;
    EXPECT_EQ(measure(loaded(text, "a.txt")).points, 120U) << header;
  }
  for (const char* header : {"t [s] z [m] y [m] x [m]", "Point ID  Height  Northing  Easting",
                             "# t, z, y, x\n# 120 rows", "VARIABLES = \"p\", \"Z\", \"Y\", \"X\"", "% t z y x"})
    EXPECT_EQ(get_selected_columns(std::format("{}\n{}", header, generate_table("ffff"))), "4,3,2") << header;
  EXPECT_EQ(get_selected_columns("x y z\n" + generate_table("ffff")), "1,2,3");
  EXPECT_EQ(get_selected_columns("z y x\n" + generate_table("kfff")), "4,3,2");
  EXPECT_EQ(get_selected_columns("# x, y and z\n" + generate_table("ffff")), "1,2,3");
  EXPECT_THAT(get_selected_columns("id x y\n" + generate_table("iff")),
              HasSubstr("--columns X,Y,Z from 1 id, 2 x, 3 y"));
}

TEST(TableColumns, ColmapRowsHaveTracksOfAnyLength) {
  const std::string text =
      "#   POINT3D_ID, X, Y, Z, R, G, B, ERROR, TRACK[] as (IMAGE_ID, POINT2D_IDX)\n"
      "# Number of points: 3, mean track length: 3.3\n"
      "63 1 2 3 255 51 0 1.3 16 65 15 73\n7 4 5 6 255 51 0 1.9 16 10 15 31 14 1\n9 7 8 9 255 51 0 1.7 1 2 3 4 5 6 7 "
      "8\n";
  EXPECT_EQ(get_selected_columns(text), "2,3,4,5,6,7");
}

TEST(TableColumns, ANamedColumnMayStartEmpty) {
  for (const auto& [header, gap, row] :
       std::initializer_list<std::array<const char*, 3>>{{"x,y,z,i", "1,1,,900", "4,5,6,900"},
                                                         {"x,y,z", "1,1,", "4,5,6"},
                                                         {"t;x;y;z;a;b;c", "1;;;;7;8;9", "1;4;5;6;7;8;9"},
                                                         {"t,x,y,z", "1,,,", "1,4,5,6"},
                                                         {"x y z i", "1 1 NA 900", "4 5 6 900"}}) {
    std::string text = std::format("{}\n", header);
    for (int i = 0; i < 12'000; ++i) text += std::format("{}\n", i == 11'111 ? row : gap);
    const Measures measures = measure(loaded(text, "a.txt"));
    EXPECT_EQ(measures.points, 1U) << header;
    EXPECT_EQ(measures.bounds.min, glm::dvec3(4, 5, 6)) << header;
  }
  EXPECT_THAT(get_load_error("x,y,z,a\n1,2,low,4\n5,6,high,7\n", "a.csv"), HasSubstr("line 2: 'low' is not a number"));
}

TEST(TableColumns, TheDefaultHeaderOfPandasIsNoPoint) {
  for (const char* text : {"0,1,2\n4.5,5.0,6.0\n7.0,8.0,9.5\n", ",0,1,2\n0,4.5,5.0,6.0\n1,7.0,8.0,9.5\n"})
    EXPECT_EQ(measure(loaded(text, "a.csv")).bounds.min, glm::dvec3(4.5, 5, 6)) << text;
  EXPECT_EQ(measure(loaded("0,1,2\n4,5,6\n7,8,9\n", "a.csv")).points, 3U);
}

TEST(TableColumns, NineColumnsAreTrianglesOnlyByExtension) {
  const std::string text = "0 0 0 2 0 0 0 3 0\n2 0 0 2 3 0 0 3 0\n0 0 0 0 0 4 2 0 0\n";
  for (const char* name : {"a.vert", "a.raw"}) EXPECT_EQ(measure(loaded(text, name)).area, 10);
  for (const char* name : {"a.txt", "a.xyz", "-"})
    EXPECT_THAT(get_load_error(text, name), AllOf(HasSubstr(".vert"), HasSubstr("--columns 1,2,3")));
  EXPECT_EQ(measure(load_bytes(text, "a.raw", {.columns = {"1", "2", "3"}}).value()).points, 3U);
}

TEST(TableColumns, TheOptionSelectsCoordinatesAndColors) {
  const std::string text = "x,y,z,heat,r,g,b\n1,2,3,30,255,51,0\n4,5,6,10,255,51,0\n7,8,9,,255,51,0\n";
  const auto get_mesh = [&](std::vector<std::string> columns) {
    return parts(load_bytes(text, "a.csv", {.columns = std::move(columns)}).value())[0]->mesh.data();
  };
  EXPECT_EQ(get_mesh({"Z", "1", "y"}).positions[0], Vec3(3, 1, 2));
  EXPECT_EQ(get_mesh({"x", "y", "z"}).colors[0], Color{0xff3300});
  EXPECT_EQ(get_mesh({"x", "y", "z", "b", "g", "r"}).colors[0], Color{0x0033ff});
  EXPECT_THAT(get_mesh({"x", "y", "z", "heat"}).colors, ElementsAre(Color{0xf2cf35}, Color{0x4b4fc4}, Color{0xcccccc}));
  for (const std::vector<std::string>& columns :
       {std::vector<std::string>{"x", "y", "w"}, {"x", "y", ""}, {"1", "2", "3", "4", "5"}})
    EXPECT_EQ(load_bytes(text, "a.csv", {.columns = columns}).error().kind, ErrorKind::invalid_options);
  EXPECT_THAT(get_selected_columns("pos_x,vel_x,b,c\n1,2,3,4\n", "a.csv", {"x", "b", "c"}),
              HasSubstr("1 pos_x, 2 vel_x"));
  EXPECT_THAT(load_bytes("v 0 0 0\n", "a.obj", {.columns = {"1", "2", "3"}})->warnings,
              ElementsAre(HasSubstr("--columns")));
}

TEST(TableColumns, InfoReportsThem) {
  const Model named = loaded("y,x,z \"up\x7f\",r,g,b\n1,2,3,255,51,0\n", "a.csv");
  EXPECT_THAT(app::describe(named),
              HasSubstr("Columns     2 (x), 1 (y), 3 (z \"up\uFFFD\"); color 4 (r), 5 (g), 6 (b)\n"));
  simdjson::dom::parser parser;
  EXPECT_EQ(std::string_view(parser.parse(app::describe_json(named))["columns"].at(2)), "z \"up\uFFFD\"");
  EXPECT_THAT(app::describe_json(loaded(generate_table("ifff"), "a.xyz")), HasSubstr("\"columns\": [2, 3, 4],"));
}

TEST(TableRows, ALabelMayStartWithAHash) {
  for (const char* text :
       {"name,x,y,z\nA,0,0,0\n#4,50,50,50\n# B,99,99,99\n#checked,by,Ada\n", "#1 0 0 0\n#2 50 50 50\n",
        "label;x;y;z\n1;0;0;0\n\"#4\";50;50;50\n", "0,0,0,0\n#1,99,99,99\n#2,99,99,99\n50,50,50,0\n"}) {
    const Measures measures = measure(loaded(text, "a.txt"));
    EXPECT_EQ(measures.points, 2U) << text;
    EXPECT_EQ(measures.bounds.max, glm::dvec3(50)) << text;
  }
}

TEST(TableRows, TheCommentOfAMoleculeIsNoRow) {
  const char* text = "2\nLattice=\"5 0 0 0 5 0 0 0 5\" pbc=\"T T T\"\nSi 1 2 3\nSi 4 5 6\n";
  EXPECT_EQ(measure(loaded(text, "a.xyz")).bounds.min, glm::dvec3(1, 2, 3));
}

TEST(TableRows, AThousandsSeparatorIsNeverReadAsADecimalMark) {
  std::string integers;
  for (int i = 0; i < 12'000; ++i) integers += i == 11'111 ? "1,200\t3\t4\n" : "950\t5\t6\n";
  for (const std::string& text : {integers,
                                  {"x\ty\tz\n1,200\t3\t4\n950\t5\t6\n"},
                                  {"1,200;3;4\n950;5;6\n"},
                                  {"1.200;3;4\n950;5;6\n"},
                                  {"\"1,200\",3,4\n950,5,6\n"}})
    EXPECT_THAT(get_load_error(text, "a.txt"),
                AllOf(HasSubstr("1200 with a thousands"), HasSubstr("or 1.2 with a decimal"), HasSubstr("--columns")));
  EXPECT_THAT(get_load_error("1,200,3,4\n950,5,6\n1,350,7,8\n", "a.csv"), HasSubstr("line 2"));
  EXPECT_THAT(get_load_error("1;1,200.5;2;3\n2;1,300.5;2;3\n3;1,400.5;2;4\n", "a.csv"), HasSubstr("thousands"));
  EXPECT_THAT(get_load_error("1,234,567\t2,345,678\t3\n", "a.tsv"), HasSubstr("thousands"));
  for (const char* text : {"1,200\t3\t4\n950\t0,5\t6\n", "1,200;3,000;4,000\n950,000;5,000;6,000\n",
                           "1,200 3,5 4,5\n9,5 5,5 6,5\n", "1.200 3 4\n950 5 6\n"})
    EXPECT_EQ(measure(loaded(text, "a.txt")).bounds.min.x, 1.2) << text;
}

TEST(TableMatrix, HeadingsAreFoundInRowsLongerThan64Kilobytes) {
  constexpr int width = 3000, height = 4;
  std::string text;
  for (int row = 0; row <= height; ++row) {
    text += row == 0 ? "" : std::to_string(10 * row);
    for (int x = 0; x < width; ++x) text += std::format(",{:.18e}", row == 0 ? 1000.0 + x : row + x % 7);
    text += '\n';
  }
  const TemporaryDirectory directory;
  const auto columns = read_table(directory.write("wide.csv", text));
  ASSERT_TRUE(columns) << columns.error().message;
  ASSERT_EQ(columns->at(2).values.size(), width * height);
  EXPECT_EQ(std::ranges::max(columns->at(0).values), 1000 + width - 1);
  EXPECT_EQ(std::ranges::min(columns->at(1).values), 10);
  EXPECT_EQ(std::ranges::max(columns->at(2).values), height + 6);
  EXPECT_THAT(get_load_error(text, "wide.csv"), AllOf(HasSubstr("diorama plot"), HasSubstr("--columns")));
}

}  // namespace
}  // namespace diorama::test
