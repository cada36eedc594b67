#include <algorithm>
#include <diorama/scene/measures.hpp>
#include <unordered_map>
#include <unordered_set>

#include "scene/pose.hpp"
#include "scene/pose_index.hpp"

namespace diorama {
namespace {

/// Collects the placements of nodes, with one deformed copy of a mesh for each distinct pose.
class PlacementCollector {
 public:
  std::vector<PlacedNode> nodes;
  std::deque<MeshData> posed_meshes;
  std::vector<PlacedMesh> placements;
  std::size_t repeated_primitive_count = 0;  ///< In the second and later poses of each mesh.

  explicit PlacementCollector(const Scene& scene) {
    scene.place(nodes);
    pose_index_.build(nodes);
  }

  void add_node(const PlacedNode& node) {
    if (!node.visible || node.data->mesh.empty()) return;
    const PlacedMesh placed = place_node(node);
    if (!node.data->instances) {
      placements.push_back(placed);
      return;
    }
    for (const Instance& instance : *node.data->instances) {
      placements.push_back({placed.mesh, placed.world_from_mesh * glm::dmat4(instance.node_from_instance)});
    }
  }

  void clear_placements() {
    placements.clear();
    posed_meshes.clear();
    meshes_by_pose_.clear();
    source_meshes_.clear();
    repeated_primitive_count = 0;
  }

 private:
  PlacedMesh place_node(const PlacedNode& node) {
    const MeshData* const source = &node.data->mesh.data();
    if (!Pose::moves(*node.data)) return {source, node.world_from_node};
    // In a crowd, a character in its bind pose is only an instance of the mesh.
    if (source_meshes_.contains(source)) {
      if (const auto transform = pose_.find_rigid_transform(*node.data, nodes)) return {source, *transform};
    }
    const MeshData* const posed = get_posed_mesh(node);
    return posed ? PlacedMesh{posed, Pose::world_from_pose(node)} : PlacedMesh{source, node.world_from_node};
  }

  /// Null if the pose is invalid.
  const MeshData* get_posed_mesh(const PlacedNode& node) {
    const auto [entry, is_new] = meshes_by_pose_.try_emplace(pose_index_.get_first_node(&node - nodes.data()));
    if (!is_new || !pose_.set(node, nodes)) return entry->second;
    const MeshData& source = node.data->mesh.data();
    if (!source_meshes_.insert(&source).second) repeated_primitive_count += source.primitive_count();
    posed_meshes.push_back({.primitive = source.primitive,
                            .positions = {pose_.positions().begin(), pose_.positions().end()},
                            .indices = source.indices});
    return entry->second = &posed_meshes.back();
  }

  PoseIndex pose_index_;
  Pose pose_;
  std::unordered_map<std::uint32_t, const MeshData*> meshes_by_pose_;
  std::unordered_set<const MeshData*> source_meshes_;
};

/// Whether two deformed nodes are primitives of one object, and so may close each other's open edges.
bool is_same_object(const PlacedNode& a, const PlacedNode& b) {
  const auto get_first_joint = [](const NodeData& node) { return node.skin.empty() ? NodeId{} : node.skin[0].node; };
  return a.world_from_node == b.world_from_node && a.data->morph_weights == b.data->morph_weights &&
         get_first_joint(*a.data) == get_first_joint(*b.data);
}

void add_measures(Measures& total, const Measures& batch) {
  if (total.area == 0) {
    total.volume = batch.volume;
  } else if (batch.area != 0) {
    total.volume = total.volume && batch.volume ? std::optional(*total.volume + *batch.volume) : std::nullopt;
  }
  total.triangles += batch.triangles;
  total.lines += batch.lines;
  total.points += batch.points;
  total.bounds.add(batch.bounds);
  total.area += batch.area;
  total.open_edges += batch.open_edges;
  total.non_manifold_edges += batch.non_manifold_edges;
  if (!total.watertight()) total.volume.reset();
}

}  // namespace

PlacedMeshes::PlacedMeshes(const Scene& scene) {
  PlacementCollector collector(scene);
  for (const PlacedNode& node : collector.nodes) collector.add_node(node);
  posed_ = std::move(collector.posed_meshes);
  meshes_ = std::move(collector.placements);
}

Measures measure(const Scene& scene) {
  // Each distinct pose needs a copy of its mesh, so many poses of one mesh are measured in batches.
  constexpr std::size_t max_repeated_primitives = 500'000;
  PlacementCollector collector(scene);
  for (const PlacedNode& node : collector.nodes) {
    if (!Pose::moves(*node.data)) collector.add_node(node);
  }
  Measures total;
  const PlacedNode* previous = nullptr;
  for (const PlacedNode& node : collector.nodes) {
    if (!Pose::moves(*node.data)) continue;
    if (previous && collector.repeated_primitive_count > max_repeated_primitives && !is_same_object(*previous, node)) {
      add_measures(total, measure(collector.placements));
      collector.clear_placements();
    }
    collector.add_node(node);
    previous = &node;
  }
  add_measures(total, measure(collector.placements));
  return total;
}

std::vector<Vec3> vertices_of(const Scene& scene, const Fragment& fragment) {
  std::vector<PlacedNode> nodes;
  scene.place(nodes);
  const auto node = std::ranges::find(nodes, fragment.node, &PlacedNode::id);
  Pose pose;
  if (node == nodes.end() || !fragment.primitive || node->data->mesh.empty() || !pose.set(*node, nodes)) return {};

  Mat4 world_from_mesh = Pose::world_from_pose(*node);
  if (const auto& instances = node->data->instances; instances && fragment.instance < instances->size()) {
    world_from_mesh *= (*instances)[fragment.instance].node_from_instance;
  }
  const MeshData& mesh = node->data->mesh.data();
  const bool is_point = mesh.primitive == Primitive::points;
  if (*fragment.primitive >= (is_point ? mesh.positions.size() : mesh.primitive_count())) return {};
  std::vector<Vec3> vertices(static_cast<std::size_t>(mesh.primitive));
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    const std::size_t corner = *fragment.primitive * vertices.size() + i;
    vertices[i] = transform_point(world_from_mesh, pose.positions()[is_point ? corner : mesh.vertex_at(corner)]);
  }
  return vertices;
}

}  // namespace diorama
