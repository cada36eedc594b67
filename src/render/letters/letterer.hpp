#pragma once

#include <diorama/cells/picture.hpp>

#include "render/letters/page.hpp"
#include "render/tiler.hpp"

namespace diorama {

/// Draws what is made of characters. It rasterizes the whole scene once more, at one sample a cell, so characters and
/// finer surfaces hide each other by one test of depth. Allocates only when it grows.
class Letterer {
 public:
  std::vector<Landing> landings;

  /// The picture's samples must be drawn already.
  Result<> draw(const Scene& scene, const Camera& camera, const RenderOptions& options, Tiler& tiler, Picture& picture);

 private:
  Result<> light(const Lighting& lighting);
  void probe(Tile& tile);

  DrawList list_;
  Probes surfaces_, scratch_;
  std::vector<Spot> spots_;
};

}  // namespace diorama
