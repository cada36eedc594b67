#include "scene/pose.hpp"

#include <algorithm>
#include <diorama/base/text.hpp>
#include <format>

#include "base/parallel.hpp"
#include "base/try.hpp"
#include "geometry/mesh_cache.hpp"

namespace diorama {
namespace {

bool is_skinned(const NodeData& node) { return !node.skin.empty() && !node.mesh.data().skin.empty(); }

bool is_morphed(const NodeData& node) {
  return !node.mesh.data().morph_targets.empty() &&
         std::ranges::any_of(node.morph_weights, [](float weight) { return weight != 0; });
}

}  // namespace

std::unexpected<Error> node_fault(const PlacedNode& node, std::string_view cause) {
  const std::string& name = node.data->name;
  return fail(ErrorKind::invalid_scene, name.empty() ? std::format("node {}: {}", node.id.index, cause)
                                                     : std::format("node '{}': {}", printable(name), cause));
}

bool Pose::moves(const NodeData& node) {
  return !node.positions.empty() || !node.normals.empty() || is_skinned(node) || is_morphed(node);
}

Mat4 Pose::world_from_pose(const PlacedNode& node) { return is_skinned(*node.data) ? Mat4{1} : node.world_from_node; }

Result<> Pose::place_joints(const NodeData& node, std::span<const PlacedNode> nodes) {
  if (const std::size_t needed = MeshCache::joint_count(node.mesh); node.skin.size() < needed) {
    return fail(ErrorKind::invalid_scene,
                std::format("its mesh uses {} joints, but its skin has {}", needed, node.skin.size()));
  }
  world_from_mesh_.clear();
  double handedness = 0;
  for (const Joint& joint : node.skin) {
    const auto found =
        std::ranges::lower_bound(nodes, joint.node.index, {}, [](const PlacedNode& n) { return n.id.index; });
    if (found == nodes.end() || found->id != joint.node) {
      return fail(ErrorKind::invalid_scene,
                  std::format("joint {} of its skin is not in the scene", world_from_mesh_.size()));
    }
    world_from_mesh_.push_back(found->world_from_node * joint.joint_from_mesh);
    handedness += glm::sign(glm::determinant(glm::dmat3(world_from_mesh_.back())));
  }
  is_mirrored_ = handedness < 0;
  return {};
}

std::optional<Mat4> Pose::find_rigid_transform(const NodeData& node, std::span<const PlacedNode> nodes) {
  if (!is_skinned(node) || is_morphed(node) || !node.positions.empty() || !place_joints(node, nodes))
    return std::nullopt;
  const Mat4& first = world_from_mesh_[0];
  const Box bounds = node.mesh.bounds();
  const Vec4 extents(glm::max(bounds.max, -bounds.min), 1);
  // An upper bound on the length of `matrix * vertex` for any vertex.
  const auto get_max_length = [&](const Mat4& matrix) {
    float length = 0;
    for (int column = 0; column < 4; ++column) length += glm::length(Vec3(matrix[column])) * extents[column];
    return length;
  };
  const float tolerance = 2e-6F * get_max_length(first);
  const auto equals_first = [&](const Mat4& joint) { return get_max_length(joint - first) <= tolerance; };
  return is_finite(first) && std::ranges::all_of(world_from_mesh_, equals_first) ? std::optional(first) : std::nullopt;
}

void Pose::deform(const NodeData& node, std::size_t begin, std::size_t end) {
  const MeshData& mesh = node.mesh.data();
  const bool has_normals = !normals_.empty();
  std::copy(positions_.data() + begin, positions_.data() + end, &moved_positions_[begin]);
  if (has_normals) std::copy(normals_.data() + begin, normals_.data() + end, &moved_normals_[begin]);

  for (std::size_t i = 0; i < std::min(mesh.morph_targets.size(), node.morph_weights.size()); ++i) {
    const auto add = [&, weight = node.morph_weights[i]](const Array<Vec3>& offsets, Array<Vec3>& to) {
      if (weight == 0 || offsets.empty() || to.empty()) return;
      for (std::size_t vertex = begin; vertex < end; ++vertex) to[vertex] += offsets[vertex] * weight;
    };
    const MorphTarget& target = mesh.morph_targets[mesh.morph_targets[i].source_target.value_or(i)];
    add(target.positions, moved_positions_);
    add(target.normals, moved_normals_);
  }

  if (!is_skinned(node)) return;
  for (std::size_t vertex = begin; vertex < end; ++vertex) {
    const auto& [joints, weights] = mesh.skin[vertex];
    Mat4 blend = world_from_mesh_[joints[0]] * weights[0];
    for (int i = 1; i < 4; ++i) {
      if (weights[i] != 0) blend += world_from_mesh_[joints[i]] * weights[i];
    }
    moved_positions_[vertex] = transform_point(blend, moved_positions_[vertex]);
    if (has_normals) moved_normals_[vertex] = Mat3(blend) * moved_normals_[vertex];
  }
}

Result<> Pose::set(const PlacedNode& node, std::span<const PlacedNode> nodes) {
  const NodeData& data = *node.data;
  const MeshData& mesh = data.mesh.data();
  positions_ = data.positions.empty() ? mesh.positions : data.positions;
  normals_ = data.positions.empty() && data.normals.empty() ? mesh.normals : data.normals;
  is_mirrored_ = false;
  if (!moves(data)) return {};
  if (positions_.size() != mesh.positions.size() || (!normals_.empty() && normals_.size() != positions_.size())) {
    return node_fault(node, std::format("it has {} positions and {} normals for a mesh of {} vertices",
                                        positions_.size(), normals_.size(), mesh.positions.size()));
  }

  if (is_skinned(data)) {
    if (const auto placed = place_joints(data, nodes); !placed) return node_fault(node, placed.error().message);
  }
  if (is_skinned(data) || is_morphed(data)) {
    moved_positions_.resize(positions_.size());
    moved_normals_.resize(normals_.size());
    parallel_ranges(positions_.size(), 4096, [&](std::size_t begin, std::size_t end) { deform(data, begin, end); });
    positions_ = moved_positions_;
    normals_ = moved_normals_;
  }
  const auto bad = std::ranges::find_if(positions_, [](Vec3 position) { return !is_finite(position); });
  if (bad != positions_.end())
    return node_fault(node, std::format("moved vertex {} is not finite", bad - positions_.begin()));
  return {};
}

}  // namespace diorama
