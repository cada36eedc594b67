#pragma once

#include <diorama/geometry/figure.hpp>
#include <filesystem>

namespace diorama {

/// Writes the points and primitives of a figure, as `write_file` does, in the format of the path's extension. Points at
/// one place become one. `.obj` and binary `.ply` take every primitive; `.vert` and binary `.stl` only triangles.
/// Coordinates are exact but in STL, which holds floats.
Result<> write_mesh(const std::filesystem::path& path, const Figure& figure);

}  // namespace diorama
