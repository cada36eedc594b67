#include <diorama/base/text.hpp>
#include <diorama/scene/scene.hpp>
#include <format>

#include "base/try.hpp"

namespace diorama {

/// The tree is linked by indices, so that walks need no stack however deep it is. Slot 0 is the top.
struct detail::SceneState {
  static constexpr std::uint32_t top = 0;
  static constexpr std::uint32_t none = ~0U;

  struct Links {
    std::uint32_t generation = 0;
    std::uint32_t parent = none, first_child = none, last_child = none, previous = none, next = none;
  };

  std::vector<Links> links{1};
  std::vector<NodeData> nodes{1};
  std::vector<std::uint32_t> free;
  std::uint64_t revision = 0;

  NodeId id_of(std::uint32_t index) const { return {index, links[index].generation}; }

  bool holds(NodeId id) const {
    return id.index < links.size() && links[id.index].parent != none && links[id.index].generation == id.generation;
  }

  void link(std::uint32_t index, std::uint32_t parent) {
    const std::uint32_t last = std::exchange(links[parent].last_child, index);
    (last == none ? links[parent].first_child : links[last].next) = index;
    links[index].parent = parent;
    links[index].previous = last;
    links[index].next = none;
    ++revision;
  }

  void unlink(std::uint32_t index) {
    const Links own = links[index];
    (own.previous == none ? links[own.parent].first_child : links[own.previous].next) = own.next;
    (own.next == none ? links[own.parent].last_child : links[own.next].previous) = own.previous;
    ++revision;
  }

  NodeId add(NodeData data, std::uint32_t parent) {
    if (free.empty()) {
      free.push_back(static_cast<std::uint32_t>(nodes.size()));
      nodes.emplace_back();
      links.emplace_back();
    }
    const std::uint32_t index = free.back();
    free.pop_back();
    nodes[index] = std::move(data);
    link(index, parent);
    return id_of(index);
  }

  /// The node that follows `index` in a walk over what is under `root`, parents first.
  std::uint32_t after(std::uint32_t index, std::uint32_t root = top) const {
    if (links[index].first_child != none) return links[index].first_child;
    while (index != root && links[index].next == none) index = links[index].parent;
    return index == root ? none : links[index].next;
  }
};

namespace {

using State = detail::SceneState;

std::unexpected<Error> stale() { return fail(ErrorKind::invalid_scene, "the node is not in a scene"); }

}  // namespace

Mat4 NodeData::parent_from_node() const {
  const Mat3 turn = glm::mat3_cast(rotation);
  const Mat4 own{Vec4(turn[0] * scale.x, 0), Vec4(turn[1] * scale.y, 0), Vec4(turn[2] * scale.z, 0), Vec4(position, 1)};
  return matrix ? *matrix * own : own;
}

const NodeData* Node::get() const { return state_ && state_->holds(id_) ? &state_->nodes[id_.index] : nullptr; }

Result<NodeData*> Node::writable() {
  if (!*this) return stale();
  ++state_->revision;
  return &state_->nodes[id_.index];
}

Result<Mat4> Node::world_from_node() const {
  if (!*this) return stale();
  Mat4 result{1};
  for (std::uint32_t i = id_.index; i != State::top; i = state_->links[i].parent) {
    result = state_->nodes[i].parent_from_node() * result;
  }
  return result;
}

Node Node::parent() const {
  if (!*this || state_->links[id_.index].parent == State::top) return {};
  return {state_, state_->id_of(state_->links[id_.index].parent)};
}

std::vector<Node> Node::children() const {
  std::vector<Node> nodes;
  if (!*this) return nodes;
  for (std::uint32_t i = state_->links[id_.index].first_child; i != State::none; i = state_->links[i].next) {
    nodes.push_back({state_, state_->id_of(i)});
  }
  return nodes;
}

Node Node::add(NodeData child) { return *this ? Node{state_, state_->add(std::move(child), id_.index)} : Node{}; }

Status Node::set_parent(const Node& parent) {
  if (!*this) return stale();
  if (parent.state_ && (!parent || parent.state_ != state_)) {
    return fail(ErrorKind::invalid_scene, "the new parent is not in the node's scene");
  }
  const std::uint32_t target = parent ? parent.id_.index : State::top;
  for (std::uint32_t i = target; i != State::top; i = state_->links[i].parent) {
    if (i == id_.index) {
      return fail(ErrorKind::invalid_scene,
                  std::format("node '{}' cannot be its own ancestor", printable(get()->name)));
    }
  }
  state_->unlink(id_.index);
  state_->link(id_.index, target);
  return {};
}

Status Node::remove() {
  if (!*this) return stale();
  const std::size_t kept = state_->free.size();
  for (std::uint32_t i = id_.index; i != State::none; i = state_->after(i, id_.index)) state_->free.push_back(i);
  state_->unlink(id_.index);
  for (const std::uint32_t i : std::span(state_->free).subspan(kept)) {
    state_->links[i] = {.generation = state_->links[i].generation + 1};
    state_->nodes[i] = {};
  }
  return {};
}

Status Node::set_position(Vec3 position) {
  return edit([&](NodeData& data) { data.position = position; });
}

Status Node::set_rotation(Quat rotation) {
  return edit([&](NodeData& data) { data.rotation = rotation; });
}

Status Node::set_scale(Vec3 scale) {
  return edit([&](NodeData& data) { data.scale = scale; });
}

Status Node::set_visible(bool visible) {
  return edit([&](NodeData& data) { data.visible = visible; });
}

Status Node::set_look(Surface look) {
  return edit([&](NodeData& data) { data.look = std::move(look); });
}

Status Node::set_lettering(CharacterLook look) {
  return edit([&](NodeData& data) {
    data.lettering.resize(1);
    data.lettering[0] = {std::move(look)};
  });
}

Status Node::set_mesh(Mesh mesh) {
  return edit([&](NodeData& data) {
    data.mesh = std::move(mesh);
    data.positions.clear();
    data.normals.clear();
  });
}

Status Node::rotate(Vec3 about, double radians) {
  const Quat turn = glm::angleAxis(static_cast<float>(radians), glm::normalize(about));
  return edit([&](NodeData& data) { data.rotation = glm::normalize(turn * data.rotation); });
}

Status Node::set_vertices(std::span<const Vec3> positions, std::span<const Vec3> normals) {
  return edit([&](NodeData& data) {
    data.positions.assign(positions.begin(), positions.end());
    data.normals.assign(normals.begin(), normals.end());
  });
}

Scene::Scene() : state_(std::make_shared<State>()) {}

Node Scene::add(NodeData node) { return {state_, state_->add(std::move(node), State::top)}; }

Node Scene::node(NodeId id) { return {state_, id}; }

Node Scene::find(std::string_view name) {
  for (std::uint32_t i = state_->after(State::top); i != State::none; i = state_->after(i)) {
    if (state_->nodes[i].name == name) return {state_, state_->id_of(i)};
  }
  return {};
}

const NodeData* Scene::get(NodeId id) const { return state_->holds(id) ? &state_->nodes[id.index] : nullptr; }

std::vector<NodeId> Scene::adopt(Scene other, const Node& parent) {
  State& from = *other.state_;
  std::vector<NodeId> moved(from.nodes.size());
  moved[State::top].index = parent && parent.state_ == state_ ? parent.id_.index : State::top;
  for (std::uint32_t i = from.after(State::top); i != State::none; i = from.after(i)) {
    moved[i] = state_->add(std::move(from.nodes[i]), moved[from.links[i].parent].index);
  }
  moved[State::top] = {};
  for (const NodeId id : moved) {
    if (!state_->holds(id)) continue;
    for (Joint& joint : state_->nodes[id.index].skin)
      joint.node = from.holds(joint.node) ? moved[joint.node.index] : NodeId{};
  }
  from = {};
  return moved;
}

void Scene::place(std::vector<PlacedNode>& nodes) const {
  // Slot i is first filled at position i, where its children can find it; holes are closed afterwards.
  nodes.resize(state_->nodes.size());
  for (PlacedNode& node : nodes) node.data = nullptr;
  for (std::uint32_t i = state_->after(State::top); i != State::none; i = state_->after(i)) {
    const NodeData& data = state_->nodes[i];
    nodes[i] = {state_->id_of(i), &data, data.parent_from_node(), data.visible};
    if (const std::uint32_t parent = state_->links[i].parent; parent != State::top) {
      nodes[i].world_from_node = nodes[parent].world_from_node * nodes[i].world_from_node;
      nodes[i].visible &= nodes[parent].visible;
    }
  }
  std::erase_if(nodes, [](const PlacedNode& node) { return node.data == nullptr; });
}

std::uint64_t Scene::revision() const { return state_->revision; }

}  // namespace diorama
