#include "render/view.hpp"

#include <array>

#include "base/overloaded.hpp"

namespace diorama {
namespace {

using Rows = std::array<glm::dvec4, 4>;

/// The rows of a projection to x and y from -1 to 1, nearness and w. Nearness, unlike depth, keeps a float's precision
/// at every distance, so the near plane can be very near and the far plane can be left out.
Rows projection_rows(const Camera& camera, double aspect, double farthest) {
  return std::visit(
      Overloaded{[&](const Perspective& lens) {
                   const double focal = 1 / std::tan(glm::radians<double>(lens.fov_degrees) / 2);
                   const double reach = std::min<double>(glm::length(glm::dvec3(camera.eye - camera.target)),
                                                         camera.far.value_or(INFINITY));
                   const double near = camera.near ? *camera.near : reach * 1e-4;
                   const double ratio = near / camera.far.value_or(INFINITY);
                   return Rows{{{focal / aspect, 0, 0, 0},
                                {0, focal, 0, 0},
                                glm::dvec4{0, 0, ratio, near} / (1 - ratio),
                                {0, 0, -1, 0}}};
                 },
                 [&](const Orthographic& lens) {
                   const double near = camera.near.value_or(0);
                   const double far =
                       camera.far ? *camera.far : near + std::max<double>(farthest - near, lens.height) * 1.01;
                   return Rows{{{2 / (lens.height * aspect), 0, 0, 0},
                                {0, 2.0 / lens.height, 0, 0},
                                glm::dvec4{0, 0, 1, far} / (far - near),
                                {0, 0, 0, 1}}};
                 },
                 [](const Projection& lens) {
                   const glm::dmat4 rows = glm::transpose(lens.clip_from_view);
                   return Rows{rows[0], rows[1], (rows[3] - rows[2]) * 0.5, rows[3]};
                 }},
      camera.lens);
}

}  // namespace

View::View(const Camera& camera, Size output, int factor, float aspect, float farthest)
    : size{output.width * factor, output.height * factor},
      supersampling(factor),
      view_from_world(camera.view_from_world()) {
  const auto [x, y, nearness, w] = projection_rows(camera, aspect, farthest);
  const glm::dvec2 half = glm::dvec2(size.width, size.height) / 2.0;
  const glm::dvec2 middle = half - 0.5 - glm::dvec2(origin().x, origin().y);
  const double scale = subsamples;
  screen_from_view =
      glm::transpose(glm::dmat4{(x * half.x + w * middle.x) * scale, (w * middle.y - y * half.y) * scale, nearness, w});

  parallel = w.z == 0;
  const double sample_width = 1 / std::min(std::abs(x.x) * half.x, std::abs(y.y) * half.y);
  step_scale = parallel ? 0 : static_cast<float>(sample_width);
  step_offset = static_cast<float>(sample_width * std::abs(nearness.z));
}

}  // namespace diorama
