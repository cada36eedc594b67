#include "pointing.hpp"

#include "../sketch.hpp"

namespace diorama::app {
namespace {

constexpr float snap_columns = 3;

/// Looks at cells round a click, and keeps the best that they show.
class SpotSearch {
 public:
  std::optional<Spot> vertex, surface;

  SpotSearch(Point click, const Stage& stage, Renderer& renderer)
      : click_(click), stage_(stage), renderer_(renderer), options_(stage.options) {
    options_.faces = options_.exact = true;
    options_.wireframe = false;
  }

  Result<> look(int right, int down) {
    const Scene& scene = stage_.model.scene;
    const auto picked = renderer_.pick(scene, stage_.camera, options_, {click_.x + right, click_.y + down});
    if (!picked || !*picked) return picked.transform([](const auto&) {});
    const Fragment& fragment = **picked;
    const bool on_cap = stage_.inspection.is_cap(fragment.node);
    const std::optional<Plane>& plane = options_.section;
    const auto height_of = [&](Vec3 point) { return plane ? glm::dot(plane->normal, point) - plane->offset : 0; };
    // A cap is drawn just clear of its plane, and measured on it.
    const auto placed = [&](Vec3 point) { return on_cap ? point - plane->normal * height_of(point) : point; };
    if (right == 0 && down == 0) surface = {placed(fragment.point), fragment.node, false};
    for (const Vec3& point : vertices_of(scene, fragment)) {
      if (on_cap || height_of(point) <= 0) offer({placed(point), fragment.node, true});
    }
    return {};
  }

 private:
  void offer(const Spot& spot) {
    const auto place = place_in_cells(spot.point, stage_.camera, options_);
    if (!place) return;
    const float columns =
        glm::length((*place - Vec2(click_.x, click_.y) - 0.5F) * Vec2(1, options_.cell_aspect.value_or(2)));
    if (columns >= nearest_) return;
    nearest_ = columns;
    vertex = spot;
  }

  Point click_;
  const Stage& stage_;
  Renderer& renderer_;
  RenderOptions options_;
  float nearest_ = snap_columns;
};

}  // namespace

Result<std::optional<Spot>> spot_at(Point cell, Stage& stage, Renderer& renderer) {
  SpotSearch search(cell, stage, renderer);
  const auto look_round = [&] {
    Result<> looked = search.look(0, 0);
    if (search.vertex) return looked;
    // A corner on the silhouette may lie just beside the cell, or belong to the next triangle.
    for (int down = -1; down <= 1; ++down) {
      for (int right = -2; right <= 2 && looked; ++right) looked = search.look(right, down);
    }
    return looked;
  };
  return stage.inspection.on_model(look_round, true).transform([&] {
    return search.vertex ? search.vertex : search.surface;
  });
}

void center_on(Camera& camera, Vec3 point) {
  const Vec3 offset = camera.eye - camera.target;
  const Vec3 eye = std::holds_alternative<Orthographic>(camera.lens)
                       ? point + offset
                       : point + unit(offset) * glm::dot(camera.eye - point, unit(offset));
  if (eye == point) return;
  camera.eye = eye;
  camera.target = point;
}

}  // namespace diorama::app
