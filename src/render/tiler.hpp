#pragma once

#include <memory>

#include "render/kernels.hpp"

namespace diorama {

/// Cuts the covered part of a frame into tiles, and shares them among threads.
class Tiler {
 public:
  /// `samples` must be as this tiler last left it, or of another size.
  void draw(const DrawList& list, Samples& samples) { draw(list, samples, workers_for(list)); }
  void draw(const DrawList& list, Samples& samples, std::size_t workers);

  /// Working memory for one thread to draw `list` in.
  Tile& tile(std::size_t worker, const DrawList& list);

 private:
  std::size_t workers_for(const DrawList& list) const;
  void clear_outside(const Rect& area, Size size, Samples& samples);

  std::vector<std::unique_ptr<Tile>> tiles_;
  Relief relief_;
  Rect drawn_;  ///< In output samples.
  bool first_frame_ = true;
};

}  // namespace diorama
