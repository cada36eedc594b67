#pragma once

#include <diorama/scene/scene.hpp>

namespace diorama {

/// A node's vertices after its stand-in positions, morph weights and skin. Allocates only when it grows.
class Pose {
 public:
  /// Whether the node's vertices differ from its mesh's own.
  static bool moves(const NodeData& node);

  /// `nodes` is the whole scene, as placed.
  Result<> set(const PlacedNode& node, std::span<const PlacedNode> nodes);

  /// If the node's only deformation is a skin whose joints all have one transform, to within a float's precision, as in
  /// a bind pose: that transform, from the mesh to the world. Does not change `positions` or `normals`.
  std::optional<Mat4> find_rigid_transform(const NodeData& node, std::span<const PlacedNode> nodes);

  /// Each is part of an Array, and good while the node and this pose are unchanged.
  std::span<const Vec3> positions() const { return positions_; }
  std::span<const Vec3> normals() const { return normals_; }

  /// Whether most joints of the skin reflect the mesh, which reverses the winding of its triangles.
  bool is_mirrored() const { return is_mirrored_; }

  /// Where these positions are in the world: the joints, not the node, place a skin.
  static Mat4 world_from_pose(const PlacedNode& node);

 private:
  Result<> place_joints(const NodeData& node, std::span<const PlacedNode> nodes);
  void deform(const NodeData& node, std::size_t begin, std::size_t end);

  std::span<const Vec3> positions_, normals_;
  Array<Vec3> moved_positions_, moved_normals_;
  std::vector<Mat4> world_from_mesh_;
  bool is_mirrored_ = false;
};

/// An `invalid_scene` error that names the node.
std::unexpected<Error> node_fault(const PlacedNode& node, std::string_view cause);

}  // namespace diorama
