#pragma once

#include <diorama/cells/frame.hpp>
#include <diorama/render/options.hpp>

// Marks on top of a picture. Places are in cells, from the top left corner of the first.

namespace diorama::app {

/// Where a point of the scene is seen; none if it is behind the eye.
std::optional<Vec2> place_in_cells(Vec3 point, const Camera& camera, const RenderOptions& options);

/// A line of braille dots, or of full stops.
void sketch_line(Frame& frame, Vec2 from, Vec2 to, Color color, bool unicode);

/// Draws the file's x, y and z in the top right corner, as the camera sees them.
void draw_axes(Frame& frame, const Camera& camera, const RenderOptions& options, bool unicode);

}  // namespace diorama::app
