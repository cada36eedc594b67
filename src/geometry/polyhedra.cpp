// A regular polyhedron's faces look towards the corners of its dual, so two lists of corners describe it whole.

#include <algorithm>
#include <diorama/geometry/shapes.hpp>

#include "geometry/shape_builder.hpp"

namespace diorama::shapes {
namespace {

constexpr float golden = std::numbers::phi_v<float>;

/// The directions of `seeds` with every choice of signs and every cyclic order of their coordinates.
std::vector<Vec3> symmetric(std::initializer_list<Vec3> seeds) {
  std::vector<Vec3> directions;
  for (Vec3 seed : seeds) {
    for (int turn = 0; turn < 3; ++turn, seed = {seed.y, seed.z, seed.x}) {
      for (int signs = 0; signs < 8; ++signs) {
        const Vec3 direction = unit(glm::mix(seed, -seed, glm::bvec3(signs & 1, signs & 2, signs & 4)));
        if (!std::ranges::contains(directions, direction)) directions.push_back(direction);
      }
    }
  }
  return directions;
}

Mesh polyhedron(std::vector<Vec3> corners, const std::vector<Vec3>& face_normals, int sides, float radius) {
  MeshData mesh;
  std::vector<Vec2> uvs(sides);
  for (int i = 0; i < sides; ++i) uvs[i] = on_circle(i + sides / 4.0, sides) * 0.5F + 0.5F;
  for (const Vec3& normal : face_normals) {
    std::ranges::sort(corners, std::greater{}, [&](Vec3 corner) { return glm::dot(corner, normal); });
    std::vector<Vec3> face(corners.begin(), corners.begin() + sides);
    const Vec3 across = glm::cross(normal, face[0]);
    const Vec3 along = glm::cross(across, normal);
    std::ranges::sort(face, {},
                      [&](Vec3 corner) { return std::atan2(glm::dot(corner, across), glm::dot(corner, along)); });
    for (Vec3& corner : face) corner *= radius;
    add_face(mesh, face, uvs);
    end_face(mesh, Vec2{glm::distance(face[0], face[1]) / glm::distance(uvs[0], uvs[1])});
  }
  return Mesh(std::move(mesh));
}

std::vector<Vec3> twelve_corners() { return symmetric({{0, golden, 1}}); }
std::vector<Vec3> twenty_corners() { return symmetric({Vec3{1}, {0, 1 / golden, golden}}); }

}  // namespace

Mesh tetrahedron(float radius) {
  std::vector<Vec3> corners;
  std::vector<Vec3> normals;
  for (const Vec3& v : symmetric({Vec3{1}})) (v.x * v.y * v.z > 0 ? corners : normals).push_back(v);
  return polyhedron(corners, normals, 3, radius);
}

Mesh octahedron(float radius) { return polyhedron(symmetric({axis::x}), symmetric({Vec3{1}}), 3, radius); }
Mesh dodecahedron(float radius) { return polyhedron(twenty_corners(), twelve_corners(), 5, radius); }
Mesh icosahedron(float radius) { return polyhedron(twelve_corners(), twenty_corners(), 3, radius); }

}  // namespace diorama::shapes
