#pragma once

#include <diorama/render/renderer.hpp>

#include "axes.hpp"

namespace diorama::app {

/// The three walls of the box that are behind the plot, drawn as finely as the mode allows.
class Walls {
 public:
  Walls(Scene& scene, bool grid);

  /// Changes the scene only if the lines change.
  void update(const Axes& axes, const Camera& camera, Mode mode);

  /// Lines made of blocks would outweigh the plot, so in those modes they are braille dots in the cells that it leaves.
  void draw_behind(Frame& frame, const Camera& camera, RenderOptions options);

 private:
  struct State {
    Axes axes;
    Stance stance;
    Mode mode;

    bool operator==(const State&) const = default;
  };

  bool grid_;
  Node lines_;
  Scene dotted_;
  Node dotted_lines_ = dotted_.add();
  Renderer renderer_;
  std::optional<State> state_;
};

}  // namespace diorama::app
