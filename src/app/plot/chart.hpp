#pragma once

#include "../stage.hpp"
#include "walls.hpp"

namespace diorama::app {

/// Keeps a scene, and the text over it, in step with a subject and with the view.
class Chart {
 public:
  /// Starts with the subject's figure at the request's time.
  Chart(const Subject& subject, const Request& request, Scene& scene, const Figure& figure);

  const Axes& axes() const { return axes_; }

  /// Changes the scene only where the time, the view or the options call for it.
  Result<> update(Stage& stage);
  void annotate(const Stage& stage, Frame& frame);

 private:
  void show(const Figure& figure);
  /// Starts the stage over, with room round the box for its labels.
  Result<> frame_box(Stage& stage);
  void update_grid(const RenderOptions& options);

  const Subject& subject_;
  const PlotSettings& settings_;
  bool is_aimed_;  ///< The user has placed the eye.
  bool chooses_antialiasing_;
  bool prefers_dots_;
  Node figure_, surface_grid_, room_;
  Walls walls_;
  Axes axes_;
  double seconds_;
  float reach_ = 0;  ///< From the middle of the box to its sides as it turns, in heights of the first view.
  std::optional<bool> on_faces_;  ///< Whether the surface's grid lies on faces, if it is drawn.
};

}  // namespace diorama::app
