#pragma once

#include <diorama/formats/model.hpp>
#include <diorama/geometry/section.hpp>
#include <diorama/render/options.hpp>

#include "part_list.hpp"
#include "settings.hpp"

namespace diorama::app {

/// Keeps a model's scene as the aids and the hidden parts ask. It adds nodes only once an aid is wanted.
class Inspection {
 public:
  Aids aids;
  PartList parts;
  /// As last marked.
  std::size_t open_edges = 0, non_manifold_edges = 0;

  Inspection(const Aids& wanted, const Scene& scene) : aids(wanted), parts(scene) {}

  /// Brings the scene and the options up to date. It does nothing while nothing changes.
  void update(Model& model, Vec3 up, RenderOptions& options);

  /// The model's vertices have moved.
  void forget_shape();

  /// The box round the parts that show, as they were first posed.
  Box bounds(const Model& model);

  bool is_cap(NodeId node) const { return node == cut_.id(); }

  /// Does some work on the scene while it shows the model alone, or else with its caps.
  template <class Work>
  auto on_model(const Work& work, bool with_caps = false) {
    show_aids(false, with_caps);
    auto result = work();
    show_aids(true, true);
    return result;
  }

 private:
  void show_aids(bool others, bool caps);
  void update_cut(Model& model, const Plane& plane);
  void update_flaws(Scene& scene);

  /// Each aid's node; stale while it is not drawn.
  Node cut_, flaws_, grid_;
  std::optional<Section> cut_at_;
  std::optional<Slicer> slicer_;
  std::optional<Box> bounds_;
};

}  // namespace diorama::app
