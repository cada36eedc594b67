#include "scene/pose_index.hpp"

#include <algorithm>
#include <bit>
#include <string_view>
#include <tuple>

#include "scene/pose.hpp"

namespace diorama {
namespace {

/// Bytes have a total order, which floats with NaNs lack.
template <class T>
std::string_view view_bytes(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

auto get_pose_key(const NodeData& node) {
  // Explicit vertices are never shared, and lettering changes which clusters a node draws.
  const bool is_unique = !node.positions.empty() || !node.normals.empty() || !node.lettering.empty();
  const auto identity =
      is_unique ? std::bit_cast<std::uintptr_t>(&node) : std::bit_cast<std::uintptr_t>(&node.mesh.data());
  return std::tuple(identity, view_bytes(node.morph_weights), view_bytes(node.skin));
}

}  // namespace

void PoseIndex::build(std::span<const PlacedNode> nodes) {
  sorted_nodes_.clear();
  for (std::uint32_t i = 0; i < nodes.size(); ++i) {
    if (nodes[i].visible && Pose::moves(*nodes[i].data)) sorted_nodes_.push_back(i);
  }
  if (sorted_nodes_.empty()) return;
  const auto get_key = [&](std::uint32_t i) { return get_pose_key(*nodes[i].data); };
  std::ranges::sort(sorted_nodes_, {}, [&](std::uint32_t i) { return std::pair(get_key(i), i); });
  first_nodes_.resize(nodes.size());
  std::uint32_t first = sorted_nodes_[0];
  for (const std::uint32_t i : sorted_nodes_) {
    if (i != first && get_key(i) != get_key(first)) first = i;
    first_nodes_[i] = first;
  }
}

}  // namespace diorama
