#include <algorithm>
#include <diorama/geometry/edges.hpp>
#include <diorama/scene/anchors.hpp>

#include "geometry/mesh_cache.hpp"
#include "geometry/topology.hpp"

namespace diorama {
namespace {

void attach_at(Character& character, Vec3 position, Vec3 normal = Vec3{0}) {
  character.position = position;
  character.normal = normal;
  character.attachment = 1;
}

/// Deals the characters out evenly over pieces of unequal sizes: `place(character, piece, share of the way through)`.
template <class SizeOf, class Place>
void spread(std::span<Character> characters, std::size_t pieces, const SizeOf& size_of, const Place& place) {
  std::vector<double> starts{0};
  for (std::size_t piece = 0; piece < pieces; ++piece) starts.push_back(starts.back() + size_of(piece));
  if (!(starts.back() > 0) || std::isinf(starts.back())) return;
  for (std::size_t i = 0, piece = 0; i < characters.size(); ++i) {
    const double along = starts.back() * (static_cast<double>(i) + 0.5) / static_cast<double>(characters.size());
    while (starts[piece + 1] <= along) ++piece;
    place(characters[i], piece, static_cast<float>((along - starts[piece]) / (starts[piece + 1] - starts[piece])));
  }
}

}  // namespace

std::vector<Character> characters_of(const Text& text, Point corner) {
  std::vector<Character> characters;
  for (int y = 0; y < text.size().height; ++y) {
    const std::span<const Letter> row = text.row(y);
    for (int x = 0; x < std::ssize(row); ++x) {
      if (row[x].glyph.width() == 0 || !row[x].shows()) continue;
      characters.push_back({.letter = row[x], .cell = Vec2(corner.x + x, corner.y + y), .attachment = 0});
    }
  }
  return characters;
}

void attach_to_plane(std::span<Character> characters, float row_scale, float z) {
  Box cells;
  for (const Character& character : characters) {
    const Vec3 first{character.cell, 0};
    cells.add(Box{first, first + Vec3(character.letter.glyph.width() - 1, 0, 0)});
  }
  for (Character& character : characters)
    attach_at(character, Vec3((character.cell - Vec2(cells.center())) * Vec2{1, -row_scale}, z), axis::z);
}

void attach_to_ring(std::span<Character> characters, float radius) {
  for (std::size_t i = 0; i < characters.size(); ++i) {
    const float angle = 2 * pi * static_cast<float>(i) / static_cast<float>(characters.size());
    const Vec3 out{std::sin(angle), 0, std::cos(angle)};
    attach_at(characters[i], out * radius, out);
  }
}

void attach_to_surface(std::span<Character> characters, const Mesh& mesh) {
  const auto triangles = extract_triangles(mesh.data());
  const auto normal_of = [&](std::size_t i) {
    return glm::cross(triangles[i][1] - triangles[i][0], triangles[i][2] - triangles[i][0]);
  };
  float across = 0;
  spread(
      characters, triangles.size(), [&](std::size_t i) { return glm::length(normal_of(i)); },
      [&](Character& character, std::size_t i, float share) {
        // Steps of the golden ratio never bunch up.
        across = glm::fract(across + std::numbers::phi_v<float>);
        const auto& [apex, left, right] = triangles[i];
        attach_at(character, glm::mix(apex, glm::mix(left, right, across), std::sqrt(share)), unit(normal_of(i)));
      });
}

void attach_to_vertices(std::span<Character> characters, const Mesh& mesh) {
  if (mesh.empty()) return;
  Array<std::uint32_t> corners = welded_corners(mesh.data());
  std::ranges::sort(corners);
  corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
  for (std::size_t i = 0; i < characters.size(); ++i)
    attach_at(characters[i], mesh.data().positions[corners[i % corners.size()]]);
}

void attach_to_edges(std::span<Character> characters, const Mesh& mesh) {
  if (mesh.empty()) return;
  const std::span<const FaceEdge> edges = MeshCache::face_edges(mesh);
  const auto end = [&](std::size_t i, int which) { return mesh.data().positions[edges[i].ends[which]]; };
  spread(
      characters, edges.size(), [&](std::size_t i) { return glm::distance(end(i, 0), end(i, 1)); },
      [&](Character& character, std::size_t i, float share) {
        attach_at(character, glm::mix(end(i, 0), end(i, 1), share));
      });
}

}  // namespace diorama
