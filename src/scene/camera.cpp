#include <diorama/scene/camera.hpp>
#include <diorama/scene/light.hpp>
#include <format>

#include "base/overloaded.hpp"

namespace diorama {

Mat4 Camera::view_from_world() const {
  const Vec3 back = unit(eye - target, axis::z);
  Vec3 right = glm::cross(unit(up), back);
  if (glm::length(right) < 1e-6F) {
    // Straight along `up`, the view is that of an eye which came from the front: +z, or -y where z is up.
    right = glm::cross(back, std::abs(back.z) > 0.9F ? axis::y : -axis::z) * (glm::dot(up, back) > 0 ? -1.0F : 1.0F);
  }
  right = unit(right);
  const Mat3 turn = glm::transpose(Mat3{right, glm::cross(back, right), back});
  Mat4 view{turn};
  view[3] = Vec4(-(turn * eye), 1);
  return view;
}

Vec3 direction_in(Space space, const DirectionalLight& light, const Camera& camera) {
  if (space == light.space) return unit(light.toward);
  const Mat3 view_from_world{camera.view_from_world()};
  return unit((space == Space::camera ? view_from_world : glm::transpose(view_from_world)) * light.toward);
}

Result<> Camera::validate() const {
  const auto fault = [](std::string_view cause) {
    return fail(ErrorKind::invalid_scene, std::format("the camera's {}", cause));
  };
  if (!is_finite(eye) || !is_finite(target) || !is_finite(up)) return fault("eye, target or up is not finite");
  if (eye == target) return fault("eye is at its target");
  if (up == Vec3{0}) return fault("up has no direction");
  if (!std::isfinite(near.value_or(0)) || (far && !(*far > near.value_or(0)))) {
    return fault("near plane must be finite and before its far plane");
  }
  return std::visit(Overloaded{[&](const Perspective& perspective) -> Result<> {
                                 if (!(perspective.fov_degrees > 0 && perspective.fov_degrees < 180))
                                   return fault("field of view must be between 0 and 180 degrees");
                                 if (near && *near <= 0) return fault("near plane must be in front of its eye");
                                 return {};
                               },
                               [&](const Orthographic& parallel) -> Result<> {
                                 if (!(parallel.height > 0) || std::isinf(parallel.height))
                                   return fault("height must be positive and finite");
                                 return {};
                               },
                               [&](const Projection& projection) -> Result<> {
                                 if (!is_finite(projection.clip_from_view)) return fault("projection is not finite");
                                 return {};
                               }},
                    lens);
}

}  // namespace diorama
