#include "inspection.hpp"

#include "aids.hpp"

namespace diorama::app {

void Inspection::update(Model& model, Vec3 up, RenderOptions& options) {
  if (parts.apply(model.scene)) {
    forget_shape();
    bounds_.reset();
    grid_.remove();
  }
  if (cut_ && cut_at_ != aids.section) cut_.remove();
  if (flaws_ && !aids.flaws) flaws_.remove();
  if (grid_ && !aids.grid) grid_.remove();

  if (!aids.section) slicer_.reset();
  options.section = aids.section ? std::optional(plane_of(*aids.section, model.origin)) : std::nullopt;
  options.double_sided = aids.double_sided || aids.section.has_value();
  if (aids.section && !cut_) update_cut(model, *options.section);
  if (aids.flaws && !flaws_) update_flaws(model.scene);
  if (aids.grid && !grid_) grid_ = model.scene.add(grid_node(bounds(model), up, model.origin));
}

void Inspection::forget_shape() {
  slicer_.reset();
  if (cut_) cut_.remove();
  if (flaws_) flaws_.remove();
}

Box Inspection::bounds(const Model& model) {
  if (!bounds_) bounds_ = model.focus ? *model.focus : on_model([&] { return visible_bounds(model.scene); });
  return *bounds_;
}

void Inspection::show_aids(bool others, bool caps) {
  for (Node node : {flaws_, grid_}) node.set_visible(others);
  cut_.set_visible(caps);
}

void Inspection::update_cut(Model& model, const Plane& plane) {
  if (!slicer_) slicer_ = on_model([&] { return Slicer(PlacedMeshes(model.scene)); });
  cut_at_ = aids.section;
  cut_ = model.scene.add(cap_node(slicer_->caps(plane), plane));
}

void Inspection::update_flaws(Scene& scene) {
  const Flaws flaws = on_model([&] { return find_flaws(PlacedMeshes(scene)); });
  open_edges = flaws.open.size() / 2;
  non_manifold_edges = flaws.non_manifold.size() / 2;
  flaws_ = scene.add();
  for (NodeData& node : flaw_nodes(flaws)) flaws_.add(std::move(node));
}

}  // namespace diorama::app
