#include "formats/unsupported.hpp"

#include <algorithm>
#include <array>
#include <ranges>

#include "formats/input/scanner.hpp"

namespace diorama::formats {
namespace {

using namespace std::string_view_literals;

template <class Predicate>
std::size_t count_matching_lines(std::string_view head, const Predicate& predicate) {
  return std::ranges::count_if(head | std::views::split('\n'),
                               [&](auto line) { return predicate(std::string_view(line)); });
}

bool has_bytes_at(std::string_view head, std::size_t offset, std::string_view bytes) {
  return offset <= head.size() && head.substr(offset).starts_with(bytes);
}

bool has_xml_element(std::string_view head, std::string_view start_tag) {
  return trimmed(head).starts_with('<') && head.contains(start_tag) && !head.contains("<html");
}

bool is_step_file(std::string_view head) { return trimmed(head).starts_with("ISO-10303-21") && !head.contains("'IFC"); }

/// Records have 80 columns, and end in a section letter and a sequence number.
bool is_iges_file(std::string_view head) {
  return has_bytes_at(head, 72, "S      1") || has_bytes_at(head, 72, "S0000001");
}

/// The coordinates of an atom record have fixed columns.
bool is_pdb_file(std::string_view head) {
  const auto is_atom = [](std::string_view line) {
    return (line.starts_with("ATOM  ") || line.starts_with("HETATM")) && line.size() >= 54 && line[34] == '.' &&
           line[42] == '.' && line[50] == '.';
  };
  return (head.starts_with("HEADER    ") && head.contains("\nCOMPND ")) || count_matching_lines(head, is_atom) > 0;
}

bool is_gcode_file(std::string_view head) {
  const auto is_move = [](std::string_view line) {
    if (line.starts_with('N')) line.remove_prefix(std::min(line.find_first_not_of("0123456789 ", 1), line.size()));
    const std::size_t word = line.find_first_not_of("0123 ", 1);
    return line.starts_with('G') && word > 1 && word < line.size() - 1 && "XYZEF"sv.contains(line[word]) &&
           (is_digit(line[word + 1]) || line[word + 1] == '-' || line[word + 1] == '.');
  };
  return count_matching_lines(head, is_move) >= 2;
}

bool is_pcd_file(std::string_view head) {
  return (head.starts_with("FIELDS ") || head.contains("\nFIELDS ")) && head.contains("\nDATA ");
}

bool is_nifti_file(std::string_view head) {
  return has_bytes_at(head, 344, "n+1\0"sv) || has_bytes_at(head, 344, "ni1\0"sv) || has_bytes_at(head, 4, "n+2\0"sv);
}

/// Compressed PLY, or the index of an unbundled SOG.
bool is_compressed_splat_file(std::string_view head) {
  if (head.starts_with("ply")) return head.contains(" packed_position");
  return head.starts_with('{') && head.contains("\"means\"") && head.contains("\"quats\"");
}

struct UnsupportedFormat {
  std::string_view description;
  std::string_view extensions;  ///< Separated by spaces.
  std::string_view advice;
  std::string_view prefix{};
  bool (*matches_head)(std::string_view) = nullptr;
};

constexpr std::string_view cad_advice = "export it as STL, 3MF or glTF from a CAD program such as FreeCAD";
constexpr std::string_view vtk_advice = "extract its surface in ParaView, and save that as PLY or STL";
constexpr std::string_view usd_advice = "export it as glTF, for instance from Blender";
constexpr std::string_view volume_advice =
    "extract an isosurface in 3D Slicer or ParaView, and save that as STL or PLY";
constexpr std::string_view molecule_advice = "to view its atoms as points, convert it with: obabel INPUT -O atoms.xyz";
constexpr std::string_view splat_advice = "export it as uncompressed PLY from SuperSplat to view the splats' centers";
constexpr std::string_view mesh_advice = "export its surface as STL, for instance from Gmsh or ParaView";

constexpr auto unsupported_formats = std::to_array<UnsupportedFormat>({
    {"STEP", "step stp",
     "export it as STL, 3MF or glTF from a CAD program such as FreeCAD, or convert it with: gmsh -2 part.step -o "
     "part.stl",
     "", is_step_file},
    {"IGES", "iges igs", cad_advice, "", is_iges_file},
    {"an OpenCASCADE BREP", "brep", cad_advice, "DBRep_DrawableShape"},
    {"a CAD program's native format", "3dm dwg f3d fcstd ipt sldasm sldprt",
     "export it as STL, 3MF or glTF from that program"},
    {"OpenSCAD source code", "scad", "render it with: openscad -o part.stl part.scad"},
    {"G-code", "bgcode gco gcode ngc", "view the STL or 3MF that it was sliced from", "GCDE\1\0\0\0"sv, is_gcode_file},
    {"VRML", "vrml wrl wrz", "export it as glTF, PLY or STL, for instance from MeshLab", "#VRML"},
    {"Open Inventor", "iv", "export it as STL, for instance from FreeCAD", "#Inventor V"},
    {"SVG", "svg svgz", "extrude it in OpenSCAD or Blender, and export that as STL", "",
     [](std::string_view head) { return has_xml_element(head, "<svg"); }},
    {"USD", "usd usda usdc usdz", usd_advice, "PXR-USDC"},
    {"USD", "", usd_advice, "#usda"},
    {"a PDB molecule", "ent pdb", molecule_advice, "", is_pdb_file},
    {"a molecule", "cif gro mol mol2 sdf", molecule_advice, "@<TRIPOS>"},
    {"a LAMMPS dump", "lammpstrj", "export one frame as XYZ, for instance from OVITO", "ITEM: TIMESTEP"},
    {"a Gmsh mesh", "msh", "convert it with: gmsh mesh.msh -save -o mesh.stl", "$MeshFormat"},
    {"a Medit mesh", "", mesh_advice, "MeshVersionFormatted"},
    {"legacy VTK", "vtk", vtk_advice, "# vtk DataFile"},
    {"VTK XML", "pvd pvti pvtp pvtr pvts pvtu vti vtm vtp vtr vts vtu", vtk_advice, "",
     [](std::string_view head) { return has_xml_element(head, "<VTKFile"); }},
    {"PCD", "pcd", "convert it with: pcl_pcd2ply scan.pcd scan.ply", "# .PCD", is_pcd_file},
    {"E57", "e57", "convert it with: pdal translate scan.e57 scan.las", "ASTM-E57"},
    {"a NumPy array", "npy npz", "save it as a table with numpy.savetxt", "\x93NUMPY"},
    {"HDF5", "h5 hdf5 vtkhdf", "export its points as a table, or its surface as PLY", "\x89HDF\r\n"},
    {"a NIfTI volume", "nii", volume_advice, "", is_nifti_file},
    {"an NRRD volume", "nhdr nrrd", volume_advice, "NRRD000"},
    {"a DICOM image", "dcm", volume_advice, "",
     [](std::string_view head) { return has_bytes_at(head, 128, "DICM\2\0"sv); }},
    {"a Gaussian splat capture in SPZ", "spz", splat_advice, "NGSP"},
    {"a Gaussian splat capture", "ksplat sog splat", splat_advice, "", is_compressed_splat_file},
});

[[noreturn]] void reject_format(const UnsupportedFormat& format) {
  throw_parse_error("it is {}, which is not read; {}", format.description, format.advice);
}

}  // namespace

void reject_unsupported_signature(std::string_view head) {
  for (const UnsupportedFormat& format : unsupported_formats) {
    if ((!format.prefix.empty() && trimmed(head).starts_with(format.prefix)) ||
        (format.matches_head && format.matches_head(head)))
      reject_format(format);
  }
}

void reject_unsupported_extension(std::string_view extension) {
  for (const UnsupportedFormat& format : unsupported_formats) {
    if (contains_word(format.extensions, extension)) reject_format(format);
  }
}

}  // namespace diorama::formats
