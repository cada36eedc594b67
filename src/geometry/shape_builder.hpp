#pragma once

#include <diorama/geometry/mesh.hpp>
#include <functional>
#include <span>
#include <string_view>

namespace diorama {

struct ShapeVertex {
  Vec3 position, normal;
};

/// Adds a sheet of quads; `vertex_at(column, row)` runs to `columns` and `rows` inclusive, along u and v.
/// Triangles that collapse, as at a pole, are left out.
void add_grid(MeshData& mesh, int columns, int rows, const std::function<ShapeVertex(int, int)>& vertex_at);

/// Adds a flat convex face whose corners run counter-clockwise.
void add_face(MeshData& mesh, std::span<const Vec3> corners, std::span<const Vec2> uvs);

/// Makes a face of the triangles that belong to none yet, with text of this size.
void end_face(MeshData& mesh, Vec2 size);

/// The point `step / steps` of the way round the unit circle from (1, 0). The last step is exactly the first.
Vec2 on_circle(double step, int steps);

/// Fails unless the counts reach their least values, and their product is one that a mesh can hold.
Result<> check_counts(std::string_view shape, int columns, int least_columns, int rows = 1, int least_rows = 1);

}  // namespace diorama
