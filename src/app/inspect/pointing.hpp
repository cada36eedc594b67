#pragma once

#include <diorama/render/renderer.hpp>

#include "../stage.hpp"

namespace diorama::app {

/// A place on the model.
struct Spot {
  Vec3 point;
  NodeId node;
  bool is_vertex;
};

/// What a click on a cell means: the vertex that shows nearest to it, within a few columns, or else the surface there.
Result<std::optional<Spot>> spot_at(Point cell, Stage& stage, Renderer& renderer);

/// Makes a point the camera's target. It keeps its size on screen, and the camera its direction.
void center_on(Camera& camera, Vec3 point);

}  // namespace diorama::app
