#include "support/drawing.hpp"

namespace diorama::test {
namespace {

double signed_volume(const Mesh& mesh) {
  double sum = 0;
  for (const auto& [a, b, c] : extract_triangles(mesh.data())) sum += glm::dot(a, glm::cross(b, c)) / 6;
  return sum;
}

std::size_t edge_count(const MeshData& mesh, float degrees = coplanar_degrees) {
  return extract_edges(mesh, degrees).features.size() / 2;
}

TEST(Shapes, HaveTheVolumesOfGeometryWithOutwardNormalsAndUvs) {
  const double root5 = std::sqrt(5.0);
  const Array<Vec3> circle = shapes::ellipse(Vec2{2}, 64).data().positions;
  const std::vector<std::pair<Mesh, double>> cases{
      {shapes::box({2, 3, 4}), 24},
      {shapes::sphere({2}), 4 * pi * 8 / 3},
      {shapes::cylinder({2, 3}), pi * 4 * 3},
      {shapes::cone({2, 3}), pi * 4},
      {shapes::prism(), 3 * std::sqrt(3.0)},
      {shapes::pyramid(), 2 * 2 / 3.0},
      {shapes::torus(), 2 * pi * pi * 0.16},
      {shapes::tube(std::span(circle).first(64), {0.5F, 48, true}), 2 * pi * pi * 2 * 0.25},
      {shapes::tetrahedron(), 8 / (9 * std::sqrt(3.0))},
      {shapes::octahedron(), 4 / 3.0},
      {shapes::dodecahedron(), (15 + 7 * root5) / 4 * std::pow(4 / (std::sqrt(3.0) * (1 + root5)), 3)},
      {shapes::icosahedron(), 5 * (3 + root5) / 12 * std::pow(4 / std::sqrt(10 + 2 * root5), 3)}};
  for (const auto& [mesh, volume] : cases) {
    EXPECT_NEAR(signed_volume(mesh) / volume, 1, 0.012) << volume;
    EXPECT_EQ(edge_count(mesh.data(), 180), 0) << "it has a boundary";
    const MeshData& data = mesh.data();
    for (const Vec2& uv : data.uvs) ASSERT_LE(glm::distance(uv, glm::clamp(uv, 0.0F, 1.0F)), 1e-6);
    ASSERT_EQ(data.uvs.size(), data.positions.size());
    const auto triangles = extract_triangles(data);
    for (std::size_t i = 0; i < data.indices.size(); ++i) {
      const auto& [a, b, c] = triangles[i / 3];
      ASSERT_GT(glm::dot(data.normals[data.indices[i]], unit(glm::cross(b - a, c - a))), 0.98) << volume;
    }
  }
}

TEST(Shapes, TheKnotIsAClosedTubeRoundItsCurve) {
  double length = 0;
  const auto at = [](double t) {
    return glm::dvec3((2 + std::cos(3 * t)) * std::cos(2 * t), (2 + std::cos(3 * t)) * std::sin(2 * t),
                      std::sin(3 * t)) /
           2.0;
  };
  for (int i = 0; i < 1000; ++i) length += glm::distance(at(i * 2 * pi / 1000.0), at((i + 1) * 2 * pi / 1000.0));
  EXPECT_NEAR(signed_volume(shapes::torus_knot()) / (pi * 0.09 * length), 1, 0.02);
  EXPECT_EQ(edge_count(shapes::torus_knot().data(), 30), 0);
}

TEST(Edges, PolyhedraHaveTheirOwnEdgesAndNoDiagonals) {
  EXPECT_EQ(edge_count(shapes::tetrahedron().data()), 6);
  EXPECT_EQ(edge_count(shapes::box().data()), 12);
  EXPECT_EQ(edge_count(shapes::dodecahedron().data()), 30);
  EXPECT_EQ(edge_count(shapes::plane({Vec2{1}, 3, 2}).data()), 10);
  EXPECT_EQ(edge_count(shapes::cylinder({1, 2, 20}).data()), 60);
  EXPECT_EQ(edge_count(shapes::cylinder({1, 2, 20}).data(), 30), 40);
  EXPECT_EQ(edge_count(shapes::ellipse(Vec2{1}, 9).data()), 9);
}

/// Loose triangles with every other one wound backwards.
MeshData soup_of(const Mesh& mesh) {
  MeshData soup;
  for (auto corners : extract_triangles(mesh.data())) {
    if (soup.positions.size() % 2 == 1) std::swap(corners[0], corners[1]);
    soup.positions.insert(soup.positions.end(), corners.begin(), corners.end());
  }
  return soup;
}

TEST(Edges, NeitherWeldingNorWindingMatters) { EXPECT_EQ(edge_count(soup_of(shapes::box())), 12); }

TEST(Normals, AreSmoothRoundACylinderAndSharpAtItsRims) {
  const MeshData mesh = with_normals(soup_of(shapes::cylinder()));
  const auto triangles = extract_triangles(mesh);
  for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
    const auto& [a, b, c] = triangles[i / 3];
    const Vec3 expected = a.y == b.y && b.y == c.y ? axis::y : unit(triangles[i / 3][i % 3] * Vec3{1, 0, 1});
    ASSERT_NEAR(std::abs(glm::dot(mesh.normals[mesh.indices[i]], expected)), 1, 1e-5);
  }
}

TEST(Meshes, ComeFromACallersOwnInterleavedArray) {
  struct Vertex {
    float x, y, z;
    Color color;
  };
  const std::array<Vertex, 3> vertices{{{-9, -9, 0, 0xff8000}, {9, -9, 0, 0xff8000}, {0, 9, 0, 0xff8000}}};
  const Mesh mesh = must(Mesh::create({.positions = strided<Vec3>(&vertices[0].x, 3, sizeof(Vertex)),
                                       .colors = strided<Color>(&vertices[0].color, 3, sizeof(Vertex))}));
  EXPECT_EQ(mesh.bounds().max, (Vec3{9, 9, 0}));
  EXPECT_EQ(pixels(scene_of({.mesh = mesh}), square_on, unlit, {3, 3}).at({1, 1}).color, Color{0xff8000});
}

}  // namespace
}  // namespace diorama::test
