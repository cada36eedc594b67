#pragma once

#include <diorama/scene/camera.hpp>
#include <variant>

namespace diorama {

/// A film camera's moves. Distances are in world units, along the camera's own axes, and angles in degrees.
namespace moves {

/// Forwards. The target stays, until the eye would come within a tenth of its distance.
struct Dolly {
  float distance;
};
/// Rightwards.
struct Truck {
  float distance;
};
/// Upwards.
struct Pedestal {
  float distance;
};
/// Turns to the right, about the camera's `up`.
struct Pan {
  float degrees;
};
/// Turns upwards.
struct Tilt {
  float degrees;
};
/// Leans clockwise.
struct Roll {
  float degrees;
};
/// Lengthens the lens, so that everything looks this many times as large. The eye stays.
struct Zoom {
  float factor;
};
struct LookAt {
  Vec3 point;
};
/// Carries the eye round the target.
struct Orbit {
  float right_degrees;
  float up_degrees = 0;
};

}  // namespace moves

using CameraMove = std::variant<moves::Dolly, moves::Truck, moves::Pedestal, moves::Pan, moves::Tilt, moves::Roll,
                                moves::Zoom, moves::LookAt, moves::Orbit>;

/// Makes a move, or a share of it.
void move_camera(Camera& camera, const CameraMove& move, float share = 1);

}  // namespace diorama
