#pragma once

#include <diorama/geometry/mesh.hpp>
#include <span>
#include <vector>

namespace diorama {

/// Faces of three or more corners. Only those that are not triangles cost more than their corners.
struct Faces {
  struct Polygon {
    std::uint32_t first, size;  ///< In `corners`.
  };

  Array<std::uint32_t> corners{};
  std::vector<Polygon> polygons{};

  /// Makes a face of the last `size` corners.
  void close(std::size_t size) {
    if (size == 3) return;
    polygons.push_back({static_cast<std::uint32_t>(corners.size() - size), static_cast<std::uint32_t>(size)});
  }
};

/// Three indices for each triangle, in the order of the faces. A face of n corners gives n - 2 triangles, which cover
/// just the face if it is flat and does not cross itself.
Array<std::uint32_t> triangulate(Faces faces, std::span<const Vec3> positions);

}  // namespace diorama
