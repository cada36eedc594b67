#pragma once

#include "formats/gltf/meshes.hpp"

namespace diorama::formats::gltf {

/// What became of one of the file's nodes.
struct Placement {
  Node node{};                ///< Stale if the file's scene leaves it out.
  std::vector<Node> parts{};  ///< The nodes that hold its mesh's primitives.
  glm::dvec3 shift{0};        ///< What was taken from its translation to bring the scene near the origin.
  bool is_visible = true;     ///< False if KHR_node_visibility hides it or an ancestor.
};

/// Adds the file's scene to the model, with its skins. Returns a Placement for each of the file's nodes.
std::vector<Placement> add_nodes(Reading& reading, const Json& root, Accessors& accessors, Meshes& meshes,
                                 MemoryBudget& budget);

void add_clips(Reading& reading, const Json& root, Accessors& accessors, MemoryBudget& budget,
               std::span<const Placement> placements);

void add_lights_and_cameras(Reading& reading, const Json& root, std::span<const Placement> placements);

}  // namespace diorama::formats::gltf
