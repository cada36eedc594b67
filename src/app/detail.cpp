#include "detail.hpp"

#include <diorama/geometry/detail.hpp>
#include <utility>

namespace diorama::app {
namespace {

/// By their data, which a mesh with levels shares with the mesh that it was made from.
using MeshesByData = std::map<const MeshData*, Mesh>;

bool could_use_levels(const NodeData& node) {
  return !node.mesh.empty() && !has_detail_levels(node.mesh) && node.skin.empty() && node.positions.empty() &&
         node.mesh.data().morph_targets.empty();
}

MeshesByData meshes_wanting_levels(const Scene& scene) {
  constexpr std::size_t least_primitives = 150'000;  // Fewer take hardly longer to draw than their samples to shade.
  std::vector<PlacedNode> nodes;
  scene.place(nodes);
  MeshesByData meshes;
  std::size_t primitives = 0;
  for (const PlacedNode& node : nodes) {
    const NodeData& data = *node.data;
    if (!could_use_levels(data)) continue;
    meshes.emplace(&data.mesh.data(), data.mesh);
    primitives += data.mesh.data().primitive_count() * (data.instances ? data.instances->size() : 1);
  }
  return primitives < least_primitives ? MeshesByData{} : meshes;
}

void build_levels(MeshesByData& meshes, const std::stop_token& stop) {
  for (auto& [data, mesh] : meshes) mesh = with_detail_levels(mesh, stop);
}

void swap_in(const MeshesByData& meshes, Scene& scene) {
  std::vector<PlacedNode> nodes;
  scene.place(nodes);
  for (const PlacedNode& node : nodes) {
    const auto found = meshes.find(&node.data->mesh.data());
    if (found != meshes.end() && has_detail_levels(found->second)) scene.node(node.id).set_mesh(found->second);
  }
}

}  // namespace

void add_detail_levels(Scene& scene) {
  MeshesByData meshes = meshes_wanting_levels(scene);
  build_levels(meshes, {});
  swap_in(meshes, scene);
}

DetailBuilder::DetailBuilder(const Scene& scene) : meshes_(meshes_wanting_levels(scene)) {
  if (meshes_.empty()) return;
  worker_ = std::jthread([this](const std::stop_token& stop) {
    build_levels(meshes_, stop);
    done_ = true;
  });
}

bool DetailBuilder::poll(Scene& scene) {
  if (!worker_.joinable()) return false;
  if (!done_) return true;
  worker_.join();
  swap_in(std::exchange(meshes_, {}), scene);
  return false;
}

}  // namespace diorama::app
