#pragma once

#include <diorama/scene/camera.hpp>

namespace diorama {

/// Carries the eye round the target: rightwards about the camera's `up`, and upwards as far as the pole. In radians.
void orbit(Camera& camera, double right, double up = 0);

/// Makes things at the target look `factor` times as large.
void zoom(Camera& camera, float factor);

/// Slides the eye and the target right and up, by shares of the view's height.
void pan(Camera& camera, Vec2 shift);

/// How much of the world the view spans from top to bottom, at the target.
float view_height(const Camera& camera);

}  // namespace diorama
