#include <algorithm>

#include "formats/input/bytes.hpp"
#include "formats/input/scanner.hpp"
#include "formats/readers.hpp"
#include "formats/table/table.hpp"
#include "formats/unsupported.hpp"

namespace diorama::formats {
namespace {

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::contains(words, word);
}

/// Formats that are known by their first bytes but not read, and what to do about each.
void reject_foreign_format(std::string_view head, const std::string& extension) {
  if (extension == "blend") return;
  if (head.starts_with("version https://git-lfs"))
    throw_parse_error("it is only a Git LFS pointer; fetch the model with: git lfs pull");
  reject_unsupported_signature(head);
}

/// A splat trainer's PLY holds a Gaussian for each vertex, of which only the center is read.
void read_splat_centers(Reading& reading) {
  reading.warn("it is a Gaussian splat capture; only the splats' centers are drawn, as points");
  read_ply(reading);
}

Format detect_ply_variant(std::string_view head) {
  const std::string_view header = head.substr(0, head.find("end_header"));
  reject_unsupported_signature(header);
  return {"ply", header.contains(" f_dc_0") && header.contains(" rot_0") ? read_splat_centers : read_ply};
}

/// The extension by which assimp knows the format that the content shows; empty if it shows none.
std::string_view assimp_signature(std::string_view head, std::uint64_t size) {
  if (head.starts_with("Kaydara FBX") || head.starts_with("; FBX")) return "fbx";
  if (head.starts_with("BLENDER")) return "blend";
  if (head.starts_with("xof ")) return "x";
  if (head.starts_with("ISO-10303-21")) return "ifc";
  if (head.size() > 6 && head.starts_with("MM") && value_at<std::uint32_t>(&head[2]) == size) return "3ds";
  if (!head.starts_with('<')) return "";
  return head.contains("<COLLADA") ? "dae" : head.contains("<X3D") ? "x3d" : head.contains("<amf") ? "amf" : "";
}

/// The name of the text format that the first lines show; empty if they show none.
std::string_view text_signature(const std::string& head) {
  if (trimmed(head).starts_with('{') && head.contains("\"")) return "gltf";
  if (has_ptx_header(head)) return "ptx";
  int lines = 0;
  for (Scanner line(head, 0); line.next_line(); ++lines) {
    const std::string_view first = line.word();
    const std::string_view second = line.word();
    if (lines == 0 && is_off_keyword(first) && (second.empty() || is_digit(second[0]) || is_word(second, "binary")))
      return "off";
    if ((is_word(first, "facet") && is_word(second, "normal")) || (is_word(first, "outer") && is_word(second, "loop")))
      return "stl";
    if (is_word(first, "mtllib") || (is_word(first, "v") && is_any_number(second) && is_any_number(line.word())))
      return "obj";
  }
  return "";
}

std::optional<Format> own_format(std::string_view name, bool is_text) {
  if (name == "obj") return Format{"obj", read_obj};
  if (name == "off") return Format{"off", read_off};
  if (name == "stl") return Format{"stl", is_text ? read_text_stl : read_binary_stl, axis::z};
  if (name == "gltf") return Format{"gltf", read_gltf, axis::y, "m"};
  if (name == "ptx") return Format{"ptx", read_ptx, axis::z};
  if (is_among(name, {"vert", "raw"})) return Format{"vert", read_vert};
  if (is_among(name, {"xyz", "pts", "csv", "tsv"})) return Format{std::string(name), read_points, axis::z};
  return std::nullopt;
}

}  // namespace

Format detect_format(const Source& source, const std::string& extension, bool has_selected_columns) {
  if (has_binary_stl_size(source)) return *own_format("stl", false);
  const std::string head = source.text(source.text_start(), 1 << 14);
  const std::string_view start =
      std::string_view(head).substr(std::min(head.find_first_not_of(" \t\r\n"), head.size()));
  if (is_word(start.substr(0, 3), "ply") && (start.size() == 3 || is_space(start[3]))) return detect_ply_variant(start);
  if (head.starts_with("glTF")) return {"glb", read_gltf, axis::y, "m"};
  if (head.starts_with("DRACO") && head.size() > 5 && head[5] <= 2) return {"drc", read_drc};
  if (head.starts_with("LASF")) return {"las", read_las, axis::z};
  reject_foreign_format(head, extension);
  if (head.starts_with("PK\3\4") && !is_among(extension, {"zae", "pk3"})) return {"3mf", read_3mf, axis::z, "mm"};
  if (const auto name = assimp_signature(start, source.size()); !name.empty())
    return {std::string(name), read_with_assimp};

  const bool is_text = !head.contains('\0');
  if (const auto format = own_format(is_text ? text_signature(head) : "", true)) return *format;
  // These hold rows of numbers too.
  if (contains_word(
          "ac ac3d acc ase ask bvh cob csm dxf enff iqm lws md5anim md5camera md5mesh nff ogex scn smd vta x3d",
          extension))
    return {extension, read_with_assimp};
  const auto by_extension = own_format(extension, is_text);
  const bool is_nine_column_points = has_selected_columns && by_extension && by_extension->name == "vert";
  if (by_extension && !is_nine_column_points && !is_among(extension, {"obj", "stl", "gltf"})) return *by_extension;
  if (!has_selected_columns) reject_unsupported_extension(extension);
  const bool is_xml = start.starts_with("<?xml");
  if (const auto table = is_text && !is_xml ? Table::find(source) : std::nullopt) {
    if (has_selected_columns || table->is_recognizable()) return *own_format("xyz", true);
    if (is_among(extension, {"txt", "dat", "asc"}))
      throw_parse_error(
          "it is not a 3D file of any known format, and not a table; to read it as one, pass --columns X,Y,Z");
  }
  if (by_extension) return *by_extension;
  if (is_among(extension, {"ply", "glb", "3mf", "las", "laz"}))
    throw_parse_error("byte 0: it does not start as a .{} file does", extension);
  return {extension, read_with_assimp};
}

}  // namespace diorama::formats
