#pragma once

#include "formats/reading.hpp"

namespace diorama::formats {

void read_3mf(Reading& reading);
void read_binary_stl(Reading& reading);
void read_drc(Reading& reading);
void read_gltf(Reading& reading);
void read_las(Reading& reading);
void read_obj(Reading& reading);
void read_off(Reading& reading);
void read_ply(Reading& reading);
void read_points(Reading& reading);
void read_ptx(Reading& reading);
void read_text_stl(Reading& reading);
void read_vert(Reading& reading);
/// Takes `model.format` as the extension by which assimp knows the format.
void read_with_assimp(Reading& reading);

/// Reads glTF that stands in for the reading's own source.
void read_gltf_from(const Source& source, Reading& reading);

/// How to read a file.
struct Format {
  std::string name;
  void (*read)(Reading&);
  Vec3 up = axis::y;
  std::string_view unit{};
};

/// Tells the format by content, then by `extension`, which is in lower case and has no dot. Rejects, with advice, a
/// format that is known but not read. With `has_selected_columns`, any text that is in no other format is a table.
Format detect_format(const Source& source, const std::string& extension, bool has_selected_columns = false);

// What the readers know that tells their formats.

/// Whether the file is exactly as long as the triangle count of a binary STL says, or that count is 0 and whole facets
/// follow.
bool has_binary_stl_size(const Source& source);
bool is_off_keyword(std::string_view word);
/// Whether `head` starts with the ten header lines of a PTX scan.
bool has_ptx_header(const std::string& head);

}  // namespace diorama::formats
