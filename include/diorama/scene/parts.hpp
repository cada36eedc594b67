#pragma once

#include <diorama/scene/scene.hpp>

namespace diorama {

/// What a person would call one part of a model: all the nodes with meshes that share a name, or one that has none.
struct NamedPart {
  std::string name{};
  std::vector<NodeId> nodes{};
  /// Its points, lines and triangles, with every instance.
  std::array<std::size_t, 3> counts{};
};

/// In the order of their first nodes.
std::vector<NamedPart> parts_of(const Scene& scene);

}  // namespace diorama
