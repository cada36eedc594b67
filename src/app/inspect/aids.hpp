#pragma once

#include <diorama/geometry/measures.hpp>
#include <diorama/scene/node.hpp>

#include "settings.hpp"

// The nodes that each aid is drawn with. `origin` is where the scene's origin lies in the file's coordinates.

namespace diorama::app {

inline constexpr Color open_edge_color{0xff2840}, non_manifold_color{0x20a0ff};

/// The least round step of which `most` span a length.
double step_across(double length, int most);

/// The nearest multiple of a round step, with no digits that it should not have.
double rounded_to(double value, double step);

Plane plane_of(const Section& section, const glm::dvec3& origin);

NodeData cap_node(const Mesh& caps, const Plane& plane);

std::vector<NodeData> flaw_nodes(const Flaws& flaws);

double grid_spacing(const Box& bounds);

/// Lines under the box, at round coordinates of the file.
NodeData grid_node(const Box& bounds, Vec3 up, const glm::dvec3& origin);

}  // namespace diorama::app
