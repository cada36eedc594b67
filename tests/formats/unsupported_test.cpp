// Files that are neither models nor tables.

#include <diorama/formats/table.hpp>

#include "support.hpp"

namespace diorama::test {
namespace {

using namespace std::string_literals;

TEST(UnsupportedFormats, AreNamedByTheirContent) {
  const std::string rows = "0 0 0\n2 0 0\n0 3 0\n2 3 0\n0 0 4\n2 0 4\n0 3 4\n2 3 4\n";
  const TemporaryDirectory directory;
  for (const auto& [head, name] : std::initializer_list<std::pair<std::string, const char*>>{
           {"#VRML V2.0 utf8\n", "VRML"},
           {"ATOM      1  N   MET A   1      27.340  24.430   2.614  1.00  9.67           N\n", "PDB"},
           {"$MeshFormat\n2.2 0 8\n$EndMeshFormat\n$Nodes\n", "Gmsh"},
           {"<?xml version=\"1.0\"?>\n<svg xmlns=\"http://www.w3.org/2000/svg\">\n", "SVG"},
           {"ISO-10303-21;\nHEADER;\n", "STEP"},
           {std::string(72, ' ') + "S      1\n", "IGES"},
           {"G28\nG1 Z0.2 F720\nG1 X10 Y10 E.5\n", "G-code"},
           {"# vtk DataFile Version 5.1\nmesh\nASCII\nDATASET POLYDATA\nPOINTS 8 float\n", "legacy VTK"},
           {"<VTKFile type=\"UnstructuredGrid\">\n", "VTK XML"},
           {"VERSION .7\nFIELDS x y z\nPOINTS 8\nDATA ascii\n", "PCD"},
           {"ASTM-E57", "E57"},
           {"\x93NUMPY\1\0"s, "NumPy"},
           {std::string(344, '\0') + "n+1\0"s, "NIfTI"},
           {"NRRD0004\ntype: float\nencoding: ascii\n\n", "NRRD"},
           {"NGSP\4\0\0\0"s, "Gaussian splat"},
           {R"({"version": 2, "means": {}, "quats": {}})", "Gaussian splat"},
           {"ply\nformat binary_little_endian 1.0\nelement vertex 1\nproperty uint packed_position\nend_header\n",
            "Gaussian splat"},
           {"ITEM: TIMESTEP\n0\n", "LAMMPS"}}) {
    const auto names_format = AllOf(HasSubstr(name), HasSubstr("which is not read; "));
    for (const char* file_name : {"-", "a.xyz"}) EXPECT_THAT(get_load_error(head + rows, file_name), names_format);
    const auto table = read_table(directory.write("a.txt", head + rows));
    ASSERT_FALSE(table) << name;
    EXPECT_THAT(table.error().message, names_format);
  }
}

TEST(UnsupportedFormats, AreNamedByTheirExtensionUnlessTheContentIsSupported) {
  EXPECT_THAT(get_load_error("d=5;\ncube([40,30,4]); translate([20,15,-1]) cube([4,30,2]);\n", "a.scad"),
              HasSubstr("openscad -o"));
  EXPECT_THAT(get_load_error(std::string(64, '\0'), "a.SPLAT"), HasSubstr("Gaussian splat"));
  EXPECT_THAT(get_load_error("; a long thumbnail\n", "a.gcode"), HasSubstr("G-code"));
  EXPECT_EQ(loaded("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", "a.msh").format, "obj");
}

TEST(UnsupportedFormats, ASplatTrainersPlyIsNamedInAWarning) {
  const Model model = loaded(
      "ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\nproperty float y\nproperty float z\n"
      "property float f_dc_0\nproperty float rot_0\nend_header\n1 2 3 0.5 1\n",
      "a.ply");
  EXPECT_THAT(model.warnings, ElementsAre(HasSubstr("Gaussian splat")));
}

TEST(UnsupportedFormats, LabelsThatResembleThemStayTables) {
  for (const char* text :
       {"G1 10 20 30\nG1 11 21 31\n", "ATOM  X Y Z\nC 1 2 3\nH 4 5 6\n", "oak (old),1,2,3\nelm (new),4,5,6\n"})
    EXPECT_EQ(measure(loaded(text, "a.txt")).points, 2U) << text;
}

TEST(OtherText, IsNotATable) {
  const TemporaryDirectory directory;
  for (const char* text :
       {"d=5; h=30;\ndifference(){ cube([40,30,4]); translate([20,15,-1]) cube([4,30,h]); }\n",
        "[1, 2, 3, 4, 5],\n[6, 7, 8, 9, 10],\n", "draw(1, 2, 3, 4, 5);\ndraw(6, 7, 8, 9, 10);\n",
        "The sizes are 1, 2, 3, 4, 5 and more\n", "Dear reader,\nhere is a letter\nthat ends in numbers.\n1 2 3\n",
        "-rw-r--r-- 1 ada ada 4096 Jan 8 10:55 a\n-rw-r--r-- 1 ada ada 512 Jan 9 10:56 b\n",
        "epoch 1 loss 0.5 accuracy 0.7\nepoch 2 loss 0.4 accuracy 0.8\n"}) {
    EXPECT_THAT(get_load_error(text, "a.txt"), HasSubstr("not a table")) << text;
    EXPECT_FALSE(read_table(directory.write("a.log", text))) << text;
  }
  EXPECT_THAT(get_load_error("[1, 2, 3, 4, 5],\n[6, 7, 8, 9, 10],\n", "a.csv"), HasSubstr("not a table"));
  EXPECT_THAT(read_table(directory.write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")).error().message,
              HasSubstr("obj format"));
  EXPECT_THAT(get_load_error("<?xml version=\"1.0\"?><a>\n1 2 3\n4 5 6\n7 8 9\n</a>\n", "a.txt"),
              HasSubstr("not a 3D file"));
  const auto forced = load_bytes("epoch 1 loss 0.5 accuracy 0.7\nepoch 2 loss 0.4 accuracy 0.8\n", "a.log",
                                 {.columns = {"2", "4", "6"}});
  EXPECT_EQ(measure(forced.value()).bounds.max, glm::dvec3(2, 0.5, 0.8));
}

}  // namespace
}  // namespace diorama::test
