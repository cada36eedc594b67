#pragma once

#include <cstdint>
#include <diorama/geometry/mesh.hpp>
#include <diorama/scene/character.hpp>
#include <diorama/scene/lettering.hpp>
#include <diorama/scene/light.hpp>
#include <diorama/scene/look.hpp>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace diorama {

/// One copy of a node's mesh.
struct Instance {
  Mat4 node_from_instance{1};
  Color tint{0xffffff};  ///< Multiplies the colour.
};

struct Joint {
  NodeId node{};
  Mat4 joint_from_mesh{1};  ///< The inverse bind matrix.
};

/// Everything about a node but its place in the tree.
struct NodeData {
  std::string name{};
  Mesh mesh{};
  Surface look{};
  std::optional<Color> color{};  ///< Wins over the look's colour.
  Lettering lettering{};         ///< Looks made of characters, which take the place of `look` in cells.
  std::vector<Character> characters{};

  /// The parent sees the node scaled, rotated, moved to `position`, and then put through `matrix`.
  Vec3 position{0};
  Quat rotation{1, 0, 0, 0};
  Vec3 scale{1};
  std::optional<Mat4> matrix{};

  bool visible = true;           ///< A hidden node hides its descendants and their lights too.
  std::optional<Light> light{};  ///< Moves with the node.
  bool sectioned = true;         ///< False: the section in the render options leaves this node's mesh whole.

  std::optional<std::vector<Instance>> instances{};  ///< If set, the mesh is drawn once for each.
  std::vector<Joint> skin{};                         ///< Joints place a skinned mesh in the world; its node does not.
  std::vector<float> morph_weights{};                ///< One for each morph target; missing ones are 0.
  Array<Vec3> positions{};                           ///< If not empty, these stand in for the mesh's own,
  Array<Vec3> normals{};                             ///< and without new normals the mesh is then flat-shaded.

  Mat4 parent_from_node() const;
};

namespace detail {
struct SceneState;
}

/// A handle to a node. Once the node is removed, changes fail and `get()` is null.
class Node {
 public:
  Node() = default;

  NodeId id() const { return id_; }
  explicit operator bool() const { return get() != nullptr; }
  bool operator==(const Node&) const = default;

  /// Good until a node is next added to the scene.
  const NodeData* get() const;
  Result<Mat4> world_from_node() const;
  Node parent() const;
  std::vector<Node> children() const;

  /// Adds a child. A stale handle adds nothing, and gives another stale handle.
  Node add(NodeData child = {});
  /// Keeps the node's own transform. `Node{}` moves it to the top of the scene.
  Status set_parent(const Node& parent);
  /// Removes the node and its descendants.
  Status remove();

  /// Makes any change: `node.edit([](NodeData& data) { data.look.opacity = 0.5; })`.
  template <class Change>
  Status edit(Change&& change) {
    return writable().transform([&](NodeData* data) { std::forward<Change>(change)(*data); });
  }

  Status set_position(Vec3 position);
  Status set_rotation(Quat rotation);
  Status set_scale(Vec3 scale);
  Status set_visible(bool visible);
  Status set_look(Surface look);
  /// Gives every face one look made of characters.
  Status set_lettering(CharacterLook look);
  Status set_mesh(Mesh mesh);
  /// Turns about an axis of the parent, through the node's own origin.
  Status rotate(Vec3 about, double radians);
  /// Moves the mesh's vertices and keeps its triangles. Allocates only the first time.
  Status set_vertices(std::span<const Vec3> positions, std::span<const Vec3> normals = {});

 private:
  friend class Scene;
  Node(std::shared_ptr<detail::SceneState> state, NodeId id) : state_(std::move(state)), id_(id) {}
  Result<NodeData*> writable();

  std::shared_ptr<detail::SceneState> state_;
  NodeId id_;
};

}  // namespace diorama
