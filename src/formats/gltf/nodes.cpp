#include "formats/gltf/nodes.hpp"

#include <algorithm>
#include <set>

#include "formats/assembly/coordinates.hpp"
#include "formats/limits.hpp"

namespace diorama::formats::gltf {
namespace {

glm::dquat to_rotation(const glm::dvec4& xyzw) { return glm::normalize(glm::dquat(xyzw.w, xyzw.x, xyzw.y, xyzw.z)); }

glm::dmat4 compose(const glm::dvec3& position, const glm::dvec4& rotation, const glm::dvec3& scale) {
  const glm::dmat3 turn = glm::mat3_cast(to_rotation(rotation));
  return {{turn[0] * scale.x, 0}, {turn[1] * scale.y, 0}, {turn[2] * scale.z, 0}, {position, 1}};
}

glm::dvec4 rotation_of(const Json& node) { return node["rotation"].vector(glm::dvec4(0, 0, 0, 1)); }

glm::dmat4 parent_from_node(const Json& node) {
  const Json& numbers = node["matrix"];
  if (!numbers)
    return compose(node["translation"].vector(glm::dvec3{0}), rotation_of(node), node["scale"].vector(glm::dvec3{1}));
  if (numbers.items().size() != 16) numbers.fault("does not have 16 numbers");
  glm::dmat4 matrix{1};
  for (int i = 0; i < 16; ++i) {
    if (i % 4 < 3) matrix[i / 4][i % 4] = numbers.items()[i].number();
  }
  return matrix;
}

bool is_marked_visible(const Json& node) {
  const Json& visible = node["extensions"]["KHR_node_visibility"]["visible"];
  return !visible || visible.flag();
}

class Tree {
 public:
  Tree(Reading& reading, const Json& root, Accessors& accessors, Meshes& meshes, MemoryBudget& budget)
      : reading_(reading), root_(root), nodes_(root["nodes"]), accessors_(accessors), meshes_(meshes), budget_(budget) {
    check_limit(nodes_.items().size(), limits::nodes, "nodes");
    placements_.resize(nodes_.items().size());
    moves_.resize(nodes_.items().size());
    for (const Json& animation : root["animations"].items()) {
      for (const Json& channel : animation["channels"].items()) {
        if (const std::uint64_t node = channel["target"]["node"].count(~0U); node < moves_.size()) moves_[node] = true;
      }
    }
  }

  std::vector<Placement> build() {
    for (const Json* top : tops()) visit(*top, nullptr, 0);
    for (const Visit& visit : visits_) {
      if (const auto origin = origin_at(visit); origin && !root_["skins"]) {
        reading_.model.origin = *origin;
        break;
      }
    }
    std::vector<glm::dvec3> inner_shifts(placements_.size());
    for (const Visit& visit : visits_) {
      const glm::dvec3 shift = visit.parent ? inner_shifts[visit.parent->index()] : reading_.model.origin;
      inner_shifts[visit.node->index()] = add(visit, shift);
    }
    for (const Visit& visit : visits_) {
      if ((*visit.node)["skin"])
        reading_.attempt(std::format("the skin of {}", visit.node->path()), [&] { add_skin(*visit.node); });
    }
    if (nodes_.items().empty()) {
      for (const Json& mesh : root_["meshes"].items()) add_parts(mesh, {}, {});
    }
    const auto has_mesh = [](const Visit& visit) { return static_cast<bool>((*visit.node)["mesh"]); };
    if (std::ranges::any_of(visits_, has_mesh) &&
        std::ranges::none_of(visits_, [&](const Visit& visit) { return visit.is_visible && has_mesh(visit); })) {
      reading_.warn("every mesh is hidden by KHR_node_visibility");
    }
    return std::move(placements_);
  }

 private:
  struct Visit {
    const Json *node, *parent;
    glm::dmat4 world_from_node;
    bool is_visible;
  };

  /// The nodes of the default scene or, without one, all that are nobody's children.
  std::vector<const Json*> tops() const {
    std::vector<const Json*> found;
    if (!root_["scenes"].items().empty()) {
      for (const Json& index : root_["scenes"].at(root_["scene"])["nodes"].items()) found.push_back(&nodes_.at(index));
      return found;
    }
    for (const Json& node : nodes_.items()) found.push_back(&node);
    for (const Json& node : nodes_.items()) {
      for (const Json& child : node["children"].items()) found[nodes_.at(child).index()] = nullptr;
    }
    std::erase(found, nullptr);
    return found;
  }

  void visit(const Json& node, const Visit* parent, std::uint64_t depth) {
    check_limit(depth + 1, limits::nesting, "levels of nodes");
    if (!visited_.insert(&node).second) node.fault("has two parents, or is its own ancestor");
    const Visit own{&node, parent ? parent->node : nullptr,
                    (parent ? parent->world_from_node : glm::dmat4{1}) * parent_from_node(node),
                    (!parent || parent->is_visible) && is_marked_visible(node)};
    visits_.push_back(own);
    for (const Json& child : node["children"].items()) visit(nodes_.at(child), &own, depth + 1);
  }

  std::optional<glm::dvec3> origin_at(const Visit& visit) {
    const Json& mesh = (*visit.node)["mesh"];
    if (!mesh || !visit.is_visible) return std::nullopt;
    for (const Part& part : meshes_.get(root_["meshes"].at(mesh))) {
      if (!part.mesh.empty()) return origin_for(part.mesh.bounds(), visit.world_from_node);
    }
    return std::nullopt;
  }

  /// Adds a node whose parent's space has been moved by `shift`, and returns how far its own has been. A plain group
  /// hands its share of a far-away position down to its children, so that large numbers cancel while they are doubles.
  glm::dvec3 add(const Visit& visit, const glm::dvec3& shift) {
    const Json& node = *visit.node;
    const glm::dmat4 local = parent_from_node(node);
    const glm::dvec3 position = glm::dvec3(local[3]) - shift;
    const bool hands_down = shift != glm::dvec3{0} && !moves_[node.index()] && !node["mesh"] && !node["camera"] &&
                            !node["extensions"] && glm::determinant(glm::dmat3(local)) != 0;
    const Vec3 kept = hands_down ? glm::dvec3{0} : position;

    NodeData data{.name = std::string(node["name"].text())};
    data.visible = is_marked_visible(node);
    if (node["matrix"]) {
      data.matrix = Mat4(local[0], local[1], local[2], Vec4(kept, 1));
    } else {
      data.position = kept;
      data.rotation = to_rotation(rotation_of(node));
      data.scale = node["scale"].vector(Vec3{1});
    }
    Placement& placement = placements_[node.index()];
    placement.shift = shift;
    placement.is_visible = visit.is_visible;
    placement.node =
        reading_.add_node(std::move(data), visit.parent ? placements_[visit.parent->index()].node : Node{});
    if (node["mesh"]) placement.parts = add_parts(root_["meshes"].at(node["mesh"]), node, placement.node);
    return hands_down ? glm::inverse(glm::dmat3(local)) * -position : glm::dvec3{0};
  }

  std::vector<Node> add_parts(const Json& mesh, const Json& node, const Node& parent) {
    NodeData data{.name = std::string((node["name"] ? node : mesh)["name"].text())};
    for (const Json& weight : (node["weights"] ? node : mesh)["weights"].items())
      data.morph_weights.push_back(static_cast<float>(weight.number()));
    if (const Json& copies = node["extensions"]["EXT_mesh_gpu_instancing"])
      data.instances = read_instances(copies["attributes"]);
    std::vector<Node> parts;
    for (const Part& part : meshes_.get(mesh)) {
      data.mesh = part.mesh;
      data.look = part.look;
      const std::size_t instance_bytes =
          data.instances && !parts.empty() ? data.instances->size() * sizeof(Instance) : 0;
      budget_.reserve_bytes(data.name.size() + data.morph_weights.size() * sizeof(float) + instance_bytes, mesh);
      parts.push_back(reading_.add_node(data, parent));
    }
    return parts;
  }

  std::vector<Instance> read_instances(const Json& attributes) {
    std::uint64_t count = 0;
    for (const Json& index : attributes.items()) count = std::max(count, root_["accessors"].at(index)["count"].count());
    check_limit(count, limits::instances, "instances");
    budget_.reserve_bytes(count * sizeof(Instance), attributes);
    const auto column = [&](const char* name, Vec4 otherwise) {
      Array<Vec4> values = attributes[name] ? accessors_.read<Vec4>(attributes[name]) : Array<Vec4>{};
      values.resize(count, otherwise);
      return values;
    };
    const auto positions = column("TRANSLATION", Vec4{0});
    const auto rotations = column("ROTATION", {0, 0, 0, 1});
    const auto scales = column("SCALE", Vec4{1});
    const auto tints = column("_COLOR_0", Vec4{1});
    std::vector<Instance> instances;
    instances.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
      const Mat4 placed = compose(positions[i], rotations[i], scales[i]);
      if (is_finite(placed)) {
        instances.push_back({placed, from_linear(tints[i])});
      } else {
        reading_.warn("instances whose transforms are not finite were left out");
      }
    }
    return instances;
  }

  const std::vector<Joint>& joints_of(const Json& skin) {
    if (const auto known = skins_.find(&skin); known != skins_.end()) return known->second;
    const auto binds = skin["inverseBindMatrices"] ? accessors_.read<Mat4>(skin["inverseBindMatrices"]) : Array<Mat4>{};
    std::vector<Joint> joints;
    for (const Json& index : skin["joints"].items()) {
      const Node& node = placements_[nodes_.at(index).index()].node;
      if (!node) index.fault("is not in the scene");
      joints.push_back({node.id(), joints.size() < binds.size() ? binds[joints.size()] : Mat4{1}});
      if (!is_finite(joints.back().joint_from_mesh)) skin.fault("has a matrix that is not finite");
    }
    return skins_[&skin] = std::move(joints);
  }

  void add_skin(const Json& node) {
    const Json& skin = root_["skins"].at(node["skin"]);
    const std::vector<Joint>& joints = joints_of(skin);
    const std::vector<Part>& parts = meshes_.get(root_["meshes"].at(node.required("mesh")));
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const std::size_t needed = parts[i].joint_count;
      if (needed > joints.size()) skin.fault(std::format("has {} joints, but the mesh uses {}", joints.size(), needed));
      budget_.reserve_bytes(needed * sizeof(Joint), skin);
      placements_[node.index()].parts[i].edit(
          [&](NodeData& data) { data.skin.assign(joints.data(), joints.data() + needed); });
    }
  }

  Reading& reading_;
  const Json &root_, &nodes_;
  Accessors& accessors_;
  Meshes& meshes_;
  MemoryBudget& budget_;
  std::vector<bool> moves_;
  std::set<const Json*> visited_;
  std::vector<Visit> visits_;  ///< Parents first.
  std::vector<Placement> placements_;
  std::map<const Json*, std::vector<Joint>> skins_;
};

}  // namespace

std::vector<Placement> add_nodes(Reading& reading, const Json& root, Accessors& accessors, Meshes& meshes,
                                 MemoryBudget& budget) {
  return Tree(reading, root, accessors, meshes, budget).build();
}

}  // namespace diorama::formats::gltf
