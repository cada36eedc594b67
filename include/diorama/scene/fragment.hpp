#pragma once

#include <cstdint>
#include <diorama/base/math.hpp>
#include <optional>

namespace diorama {

/// Names a node within its scene. A removed node's id never names another.
struct NodeId {
  std::uint32_t index = ~0U;
  std::uint32_t generation = 0;

  bool operator==(const NodeId&) const = default;
};

/// What is seen at one place in a picture.
struct Fragment {
  NodeId node{};
  std::uint32_t instance = 0;
  /// Which triangle or line of the mesh, or the vertex of a point; none for an edge of a wireframe.
  std::optional<std::uint32_t> primitive{};
  Vec3 point{0};    ///< In the world.
  float depth = 0;  ///< From the eye, along the direction in which the camera looks.
  Vec3 normal{0};   ///< In the world, on the side that is seen. Zero for a line or point that has none.
  Vec2 uv{0};
  std::uint32_t face = 0;  ///< See `MeshData::faces`.
};

}  // namespace diorama
