#pragma once

#include <memory>

#include "scenes.hpp"

namespace bench {

/// Mesa's llvmpipe drawing a stage from vertex buffers, on all cores, with a shader made for it. Like most OpenGL
/// programs of its kind it lights each vertex, which is less work than Diorama's lighting of each sample.
class Llvmpipe {
 public:
  Llvmpipe(const Stage& stage, diorama::Size size);
  ~Llvmpipe();

  /// Draws the stage as it is posed now, and waits for the picture.
  void draw();

  /// How many pixels the last picture covers.
  std::size_t covered() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace bench
