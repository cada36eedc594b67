#include <algorithm>
#include <diorama/scene/camera.hpp>

#include "geometry/mesh_cache.hpp"
#include "scene/pose.hpp"

namespace diorama {
namespace {

void add_corners(const Box& box, std::vector<Vec3>& corners) {
  for (int i = 0; i < 8; ++i) corners.push_back(glm::mix(box.min, box.max, glm::bvec3(i & 1, i & 2, i & 4)));
}

/// Points whose hull holds a node's vertices: those themselves or, where they and their copies would be very many,
/// the corners of boxes round them, which are put in `corners`.
std::span<const Vec3> hull_of(const NodeData& node, std::span<const Vec3> points, std::vector<Vec3>& corners) {
  constexpr std::size_t many = 1 << 18;
  corners.clear();
  if (node.instances && node.instances->size() > 1 && points.size() * node.instances->size() > 4 * many) {
    Box box;
    for (const Vec3& point : points) box.add(point);
    add_corners(box, corners);
  } else if (points.size() > many && !Pose::moves(node)) {
    const ClusterBounds& bounds = MeshCache::clusters(node.mesh).bounds;
    for (std::size_t i = 0; i < bounds.center[0].size(); ++i) {
      const auto at = [&](const auto& arrays) { return Vec3{arrays[0][i], arrays[1][i], arrays[2][i]}; };
      add_corners({at(bounds.center) - at(bounds.half_size), at(bounds.center) + at(bounds.half_size)}, corners);
    }
  }
  return corners.empty() ? points : corners;
}

/// Calls `visit` with world points whose hull holds everything visible. Nodes that cannot be drawn are left for
/// rendering to report.
template <class Visit>
void visit_hull(const Scene& scene, const Visit& visit) {
  std::vector<PlacedNode> nodes;
  scene.place(nodes);
  Pose pose;
  std::vector<Vec3> corners;
  for (const PlacedNode& node : nodes) {
    if (!node.visible || node.data->mesh.empty() || !is_finite(node.world_from_node) || !pose.set(node, nodes))
      continue;
    const Mat4 world_from_pose = Pose::world_from_pose(node);
    const std::span<const Vec3> points = hull_of(*node.data, pose.positions(), corners);
    const auto visit_all = [&](const Mat4& world_from_points) {
      for (const Vec3& point : points) visit(transform_point(world_from_points, point));
    };
    if (!node.data->instances) {
      visit_all(world_from_pose);
      continue;
    }
    for (const Instance& instance : *node.data->instances) {
      if (is_finite(instance.node_from_instance)) visit_all(world_from_pose * instance.node_from_instance);
    }
  }
}

}  // namespace

Box visible_bounds(const Scene& scene) {
  Box bounds;
  visit_hull(scene, [&](Vec3 point) { bounds.add(point); });
  return bounds;
}

Camera Camera::framing(const Scene& scene, const Framing& how) {
  constexpr float margin = 1.06F;
  const Box bounds = how.focus ? *how.focus : visible_bounds(scene);
  const Vec3 center = bounds.empty() ? Vec3{0} : bounds.center();
  const float size = bounds.empty() ? 0 : std::max({bounds.size().x, bounds.size().y, bounds.size().z});
  const float scale = size > 0 ? size : std::max(glm::length(center), 1.0F);

  const Vec3 back = unit(how.from, axis::z);
  Camera camera{.eye = back, .target = Vec3{0}, .up = how.up, .lens = how.lens};
  const Vec3 up = Mat3(camera.view_from_world()) * unit(how.up);

  // A point p is in view when d * slope >= n . p for the view's top, bottom and sides, n being a plane's normal in view
  // space, d the eye's distance and slope that of the lens. As the scene turns, n . p peaks at a sum of two terms.
  const auto* perspective = std::get_if<Perspective>(&how.lens);
  const float slope = perspective ? std::tan(glm::radians(perspective->fov_degrees) / 2) : 0;
  const std::array<Vec3, 3> planes{{{0, margin, slope}, {0, -margin, slope}, {margin / how.aspect, 0, slope}}};
  Vec3 per_height;
  Vec3 per_radius;
  for (int i = 0; i < 3; ++i) {
    per_height[i] = glm::dot(planes[i], up);
    per_radius[i] = glm::length(planes[i] - up * per_height[i]);
  }
  Vec3 reach{0};
  const Vec3 world_up = unit(how.up);
  visit_hull(scene, [&](Vec3 point) {
    const Vec3 offset = (glm::clamp(point, bounds.min, bounds.max) - center) * (1 / scale);
    const float height = glm::dot(offset, world_up);
    reach = glm::max(reach, per_height * height + per_radius * glm::length(offset - world_up * height));
  });

  const float half_height = scale * (size > 0 ? std::max({reach.x, reach.y, reach.z, 0.01F}) : 1);
  if (std::holds_alternative<Orthographic>(how.lens)) camera.lens = Orthographic{2 * half_height};
  camera.target = center;
  camera.eye = center + back * (perspective ? half_height / slope : 2 * scale);
  return camera;
}

}  // namespace diorama
