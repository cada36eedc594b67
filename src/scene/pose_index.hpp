#pragma once

#include <diorama/scene/scene.hpp>

namespace diorama {

/// Finds nodes with the same mesh, morph weights and skin, which can share one Pose. Allocates only when it grows.
class PoseIndex {
 public:
  void build(std::span<const PlacedNode> nodes);

  /// The least index in `nodes` of a node with the same pose as `nodes[node_index]`, which must be visible and
  /// deformed.
  std::uint32_t get_first_node(std::size_t node_index) const { return first_nodes_[node_index]; }

 private:
  std::vector<std::uint32_t> sorted_nodes_, first_nodes_;
};

}  // namespace diorama
