#include <diorama/motion/moves.hpp>
#include <diorama/motion/orbit.hpp>

#include "base/overloaded.hpp"

namespace diorama {
namespace {

void lengthen(Lens& lens, float factor) {
  std::visit(Overloaded{[&](Perspective& view) {
                          const float half = std::atan(std::tan(glm::radians(view.fov_degrees) / 2) / factor);
                          view.fov_degrees = glm::degrees(2 * half);
                        },
                        [&](Orthographic& view) { view.height /= factor; },
                        [&](Projection& view) {
                          for (int column = 0; column < 4; ++column)
                            view.clip_from_view[column] *= Vec4{factor, factor, 1, 1};
                        }},
             lens);
}

}  // namespace

void move_camera(Camera& camera, const CameraMove& move, float share) {
  const Mat3 own = glm::transpose(Mat3(camera.view_from_world()));
  const Vec3 right = own[0], up = own[1], forward = -own[2];
  const Vec3 sight = camera.target - camera.eye;
  const auto turn = [&](float degrees, Vec3 about) { return glm::angleAxis(glm::radians(degrees * share), about); };
  const auto slide = [&](Vec3 step) {
    camera.eye += step * share;
    camera.target += step * share;
  };
  std::visit(
      Overloaded{[&](moves::Dolly dolly) {
                   const float distance = glm::length(sight), step = dolly.distance * share;
                   camera.eye += forward * step;
                   if (step > 0.9F * distance) camera.target = camera.eye + sight * 0.1F;
                 },
                 [&](moves::Truck truck) { slide(right * truck.distance); },
                 [&](moves::Pedestal pedestal) { slide(up * pedestal.distance); },
                 [&](moves::Pan pan) { camera.target = camera.eye + turn(pan.degrees, -unit(camera.up)) * sight; },
                 [&](moves::Tilt tilt) {
                   const Quat raised = turn(tilt.degrees, right);
                   camera.target = camera.eye + raised * sight;
                   // Past the pole, the old `up` would flip the picture.
                   if (glm::dot(raised * up, camera.up) < 1e-3F) camera.up = raised * up;
                 },
                 [&](moves::Roll roll) { camera.up = turn(roll.degrees, forward) * camera.up; },
                 [&](moves::Zoom zoom) { lengthen(camera.lens, std::pow(zoom.factor, share)); },
                 [&](moves::LookAt look) { camera.target = glm::mix(camera.target, look.point, share); },
                 [&](moves::Orbit round) {
                   orbit(camera, glm::radians(round.right_degrees * share), glm::radians(round.up_degrees * share));
                 }},
      move);
}

}  // namespace diorama
