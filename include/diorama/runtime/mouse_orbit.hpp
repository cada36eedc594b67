#pragma once

#include <chrono>
#include <diorama/render/options.hpp>
#include <diorama/scene/camera.hpp>
#include <diorama/terminal/event.hpp>

namespace diorama {

/// Moves a camera with the mouse: a drag orbits, a drag with another button or with a modifier key pans, and the
/// wheel zooms.
class MouseOrbit {
 public:
  /// `options` give the size and shape of the view.
  void handle(const MouseEvent& event, const RenderOptions& options, Camera& camera);

  bool dragging() const { return last_.has_value(); }

 private:
  std::optional<Point> last_;
};

/// Tells clicks of the left button from drags.
class Clicks {
 public:
  /// 1 if the event ends a click, 2 if that makes a double click, else 0. `now` is from any fixed moment.
  int handle(const MouseEvent& event, std::chrono::duration<double> now);

 private:
  std::optional<Point> pressed_, clicked_;
  std::chrono::duration<double> clicked_at_{};
};

}  // namespace diorama
