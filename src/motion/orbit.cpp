#include <algorithm>
#include <diorama/motion/orbit.hpp>

#include "base/overloaded.hpp"

namespace diorama {

void orbit(Camera& camera, double right, double up) {
  const glm::dvec3 pole = unit(camera.up);
  glm::dvec3 offset = glm::dvec3(camera.eye) - glm::dvec3(camera.target);
  if (up != 0 || right != 0) {
    // Stopping just short of the pole keeps the direction in which the eye came.
    constexpr double highest = std::numbers::pi / 2 - 1e-3;
    const glm::dvec3 level = glm::cross(glm::dvec3(glm::transpose(camera.view_from_world())[0]), pole);
    const double elevation =
        std::clamp(std::atan2(glm::dot(offset, pole), glm::dot(offset, level)) + up, -highest, highest);
    offset =
        (glm::angleAxis(right, pole) * level * std::cos(elevation) + pole * std::sin(elevation)) * glm::length(offset);
    camera.eye = glm::dvec3(camera.target) + offset;
  }
}

void zoom(Camera& camera, float factor) {
  // Closer than this, floats cannot tell the eye from the target.
  const float least = std::max(glm::length(camera.target) * 1e-5F, 1e-15F);
  constexpr float most = 1e15F;
  if (auto* parallel = std::get_if<Orthographic>(&camera.lens)) {
    parallel->height = std::clamp(parallel->height / factor, std::min(least, most), most);
    return;
  }
  const Vec3 offset = camera.eye - camera.target;
  camera.eye = camera.target + unit(offset) * std::clamp(glm::length(offset) / factor, std::min(least, most), most);
}

void pan(Camera& camera, Vec2 shift) {
  const Vec3 step = glm::transpose(Mat3(camera.view_from_world())) * Vec3(shift * view_height(camera), 0);
  camera.eye += step;
  camera.target += step;
}

float view_height(const Camera& camera) {
  const float distance = glm::length(camera.eye - camera.target);
  return std::visit(
      Overloaded{[&](const Perspective& lens) { return 2 * distance * std::tan(glm::radians(lens.fov_degrees) / 2); },
                 [](const Orthographic& lens) { return lens.height; },
                 [&](const Projection& lens) {
                   return 2 * (lens.clip_from_view * Vec4{0, 0, -distance, 1}).w / lens.clip_from_view[1][1];
                 }},
      camera.lens);
}

}  // namespace diorama
