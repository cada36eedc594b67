#include <diorama/geometry/figure.hpp>

#include "base/parallel.hpp"
#include "geometry/surfaces/cut.hpp"

namespace diorama {

Extent Figure::extent() const {
  Extent all;
  for (const glm::dvec3& point : points) all.add(point);
  return all;
}

MeshData to_mesh_data(const Figure& figure, const Placement& placement) {
  MeshData mesh{.primitive = figure.primitive};
  if (figure.indices.empty()) return mesh;
  surfaces::append(mesh.uvs, figure.uvs);
  surfaces::append(mesh.indices, figure.indices);
  mesh.positions.resize(figure.points.size());
  mesh.normals.resize(figure.normals.size());
  const glm::dvec3 normal_scale = 1.0 / placement.scale;
  parallel_ranges(figure.points.size(), 1 << 12, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) mesh.positions[i] = placement(figure.points[i]);
    for (std::size_t i = begin; i < std::min(end, figure.normals.size()); ++i) {
      // Its square may be past even a double's range.
      const glm::dvec3 normal = figure.normals[i] * normal_scale;
      const double largest = std::max({std::abs(normal.x), std::abs(normal.y), std::abs(normal.z)});
      mesh.normals[i] = std::isnormal(largest) ? glm::normalize(Vec3(normal * (1 / largest))) : Vec3{0};
    }
  });
  return mesh;
}

Mesh to_mesh(const Result<Figure>& figure) {
  return Mesh(figure.transform([](const Figure& made) { return to_mesh_data(made); }));
}

Figure to_figure(const Mesh& mesh) {
  const MeshData& data = mesh.data();
  Figure figure{.primitive = data.primitive, .points{data.positions.begin(), data.positions.end()}, .uvs = data.uvs};
  for (std::size_t corner = 0; corner < data.corner_count(); ++corner) figure.indices.push_back(data.vertex_at(corner));
  return figure;
}

void add_normals(Figure& figure) {
  if (figure.primitive != Primitive::triangles) return;
  // Sums by area stay right however the axes are later stretched.
  figure.normals.assign(figure.points.size(), glm::dvec3{0});
  for (std::size_t i = 0; i < figure.indices.size(); i += 3) {
    const std::uint32_t a = figure.indices[i], b = figure.indices[i + 1], c = figure.indices[i + 2];
    const glm::dvec3 normal = glm::cross(figure.points[b] - figure.points[a], figure.points[c] - figure.points[a]);
    for (const std::uint32_t corner : {a, b, c}) figure.normals[corner] += normal;
  }
}

}  // namespace diorama
