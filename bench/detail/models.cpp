#include "models.hpp"

#include <diorama/geometry/shapes.hpp>
#include <random>

namespace bench {

using namespace diorama;

namespace {

MeshData quartered(const MeshData& mesh, std::minstd_rand& random) {
  std::uniform_real_distribution<float> noise(-0.1F, 0.1F);
  MeshData finer{.positions = mesh.positions};
  finer.indices.reserve(4 * mesh.indices.size());
  // For each vertex, the greater ones that it has an edge to, and the middles of those edges.
  std::vector<std::vector<std::pair<std::uint32_t, std::uint32_t>>> middles(mesh.positions.size());
  const auto middle = [&](std::uint32_t a, std::uint32_t b) {
    auto& known = middles[std::min(a, b)];
    for (const auto& [end, vertex] : known) {
      if (end == std::max(a, b)) return vertex;
    }
    const Vec3 from = mesh.positions[a], to = mesh.positions[b];
    finer.positions.push_back((from + to) * 0.5F +
                              Vec3{noise(random), noise(random), noise(random)} * glm::distance(from, to));
    return known.emplace_back(std::max(a, b), finer.positions.size() - 1).second;
  };
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
    const std::uint32_t a = mesh.indices[i], b = mesh.indices[i + 1], c = mesh.indices[i + 2];
    const std::uint32_t ab = middle(a, b), bc = middle(b, c), ca = middle(c, a);
    for (const std::uint32_t corner : {a, ab, ca, ab, b, bc, ca, bc, c, ab, bc, ca}) finer.indices.push_back(corner);
  }
  return finer;
}

}  // namespace

Mesh roughened(const Mesh& mesh, int times) {
  std::minstd_rand random(1);
  MeshData data = mesh.data();
  for (int i = 0; i < times; ++i) data = quartered(data, random);
  return Mesh(std::move(data));
}

Mesh tube_bundle() {
  MeshData bundle;
  const auto add = [&](const shapes::Column& column, Vec3 place) {
    const Mesh part = shapes::cylinder(column);
    for (const std::uint32_t index : part.data().indices)
      bundle.indices.push_back(static_cast<std::uint32_t>(bundle.positions.size()) + index);
    for (const Vec3& p : part.data().positions) bundle.positions.push_back(Vec3{p.y, -p.x, p.z} + place);
  };
  for (int i = 0; i < 100; ++i) {
    const float turn = static_cast<float>(i) * 2.4F, out = 0.11F * std::sqrt(static_cast<float>(i));
    add({0.07F, 3, 2'450}, Vec3{0, std::cos(turn), std::sin(turn)} * out);
  }
  for (const float end : {-1.3F, 1.3F}) add({1.25F, 0.1F, 2'500}, axis::x * end);
  return Mesh(std::move(bundle));
}

Mesh scattered_on(const Mesh& mesh, std::size_t count) {
  const MeshData& surface = mesh.data();
  std::minstd_rand random(1);
  std::uniform_real_distribution<float> share;
  MeshData points{.primitive = Primitive::points, .positions = Array<Vec3>(count), .colors = Array<Color>(count)};
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t first = random() % surface.primitive_count() * 3;
    const auto corner = [&](std::size_t k) { return surface.positions[surface.indices[first + k]]; };
    points.positions[i] = glm::mix(corner(0), glm::mix(corner(1), corner(2), share(random)), std::sqrt(share(random)));
    const glm::vec<3, std::uint8_t> color{points.positions[i] * 60.0F + 128.0F};
    points.colors[i] = {color.r, color.g, color.b};
  }
  return Mesh(std::move(points));
}

}  // namespace bench
