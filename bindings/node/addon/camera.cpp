#include "camera.hpp"

#include "values.hpp"

namespace diorama::node {

Camera read_camera(Napi::Object source, std::optional<float> aspect) {
  const glm::dmat3 view_from_world{field<glm::dmat4>(source, "view")};
  const glm::dmat3 world_from_view = glm::inverse(view_from_world);
  Camera camera{.eye = Vec3{0}, .target = -world_from_view[2], .up = world_from_view[1]};

  glm::dmat4 rows = glm::transpose(field<glm::dmat4>(source, "projection"));
  if (aspect) {
    // Columns over rows is NaN where the output is a pipe, and spoils only this row.
    if (!std::isnormal(rows[0].x)) rows[0] = {1, 0, 0, 0};
    rows[0] *= std::abs(rows[1].y / rows[0].x) / *aspect;
  }
  // Depth may run from 0 to w, or back, in place of from -w to w.
  if (field<bool>(source, "reversedDepth")) {
    rows[2] = rows[3] - 2.0 * rows[2];
  } else if (field<bool>(source, "depthFromZero")) {
    rows[2] = 2.0 * rows[2] - rows[3];
  }

  // A Camera can only turn, so the lens takes what is left of a view that is also scaled or mirrored.
  const glm::dmat3 rest = view_from_world * glm::inverse(glm::dmat3(Mat3(camera.view_from_world())));
  camera.lens = Projection{glm::transpose(rows) * glm::dmat4(rest)};
  return camera;
}

}  // namespace diorama::node
