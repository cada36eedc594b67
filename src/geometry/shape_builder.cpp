#include "geometry/shape_builder.hpp"

#include <format>

namespace diorama {

void add_grid(MeshData& mesh, int columns, int rows, const std::function<ShapeVertex(int, int)>& vertex_at) {
  const auto first = static_cast<std::uint32_t>(mesh.positions.size());
  for (int column = 0; column <= columns; ++column) {
    for (int row = 0; row <= rows; ++row) {
      const auto [position, normal] = vertex_at(column, row);
      mesh.positions.push_back(position);
      mesh.normals.push_back(normal);
      mesh.uvs.push_back(Vec2(column, row) / Vec2(columns, rows));
    }
  }
  const auto add_triangle = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    const auto& p = mesh.positions;
    if (p[a] != p[b] && p[b] != p[c] && p[c] != p[a]) mesh.indices.insert(mesh.indices.end(), {a, b, c});
  };
  for (int column = 0; column < columns; ++column) {
    for (int row = 0; row < rows; ++row) {
      const std::uint32_t left = first + column * (rows + 1) + row;
      const std::uint32_t right = left + rows + 1;
      add_triangle(left, right, left + 1);
      add_triangle(right, right + 1, left + 1);
    }
  }
}

void add_face(MeshData& mesh, std::span<const Vec3> corners, std::span<const Vec2> uvs) {
  const auto first = static_cast<std::uint32_t>(mesh.positions.size());
  const Vec3 normal = unit(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
  mesh.positions.insert(mesh.positions.end(), corners.begin(), corners.end());
  mesh.normals.insert(mesh.normals.end(), corners.size(), normal);
  mesh.uvs.insert(mesh.uvs.end(), uvs.begin(), uvs.begin() + std::ssize(corners));
  for (std::uint32_t i = 2; i < corners.size(); ++i)
    mesh.indices.insert(mesh.indices.end(), {first, first + i - 1, first + i});
}

void end_face(MeshData& mesh, Vec2 size) {
  mesh.faces.resize(mesh.primitive_count(), static_cast<std::uint32_t>(mesh.face_sizes.size()));
  mesh.face_sizes.push_back(glm::abs(size));
}

Vec2 on_circle(double step, int steps) {
  const double angle = 2 * std::numbers::pi * std::fmod(step + steps, steps) / steps;
  return {std::cos(angle), std::sin(angle)};
}

Result<> check_counts(std::string_view shape, int columns, int least_columns, int rows, int least_rows) {
  constexpr std::int64_t most_quads = 1 << 25;
  if (columns < least_columns || rows < least_rows) {
    return fail(ErrorKind::invalid_mesh, std::format("a {} of {} by {} steps needs at least {} by {}", shape, columns,
                                                     rows, least_columns, least_rows));
  }
  if (std::int64_t{columns} * rows > most_quads) {
    return fail(ErrorKind::limit,
                std::format("a {} of {} by {} steps is past the limit of {} in all", shape, columns, rows, most_quads));
  }
  return {};
}

}  // namespace diorama
