#pragma once

#include <diorama/scene/node.hpp>
#include <string_view>

namespace diorama {

/// A node as a walk over the scene meets it.
struct PlacedNode {
  NodeId id;
  const NodeData* data;
  Mat4 world_from_node;
  bool visible;  ///< It and all its ancestors are.
};

/// A tree of nodes. Any number of threads may render a scene while none changes it.
class Scene {
 public:
  Scene();
  Scene(Scene&&) = default;
  Scene& operator=(Scene&&) = default;

  Node add(NodeData node = {});

  /// The handle is stale if there is no such node.
  Node node(NodeId id);
  Node find(std::string_view name);
  const NodeData* get(NodeId id) const;

  /// Moves every node of `other` under `parent`, or to the top. Returns the new id for each old `NodeId::index`.
  std::vector<NodeId> adopt(Scene other, const Node& parent = {});

  /// Replaces the contents of `nodes` with every node, in the order of `NodeId::index`.
  void place(std::vector<PlacedNode>& nodes) const;

  /// Rises with every change.
  std::uint64_t revision() const;

 private:
  std::shared_ptr<detail::SceneState> state_;
};

/// The box round everything that is drawn, as it is posed now.
Box visible_bounds(const Scene& scene);

}  // namespace diorama
