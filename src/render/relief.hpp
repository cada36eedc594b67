#pragma once

#include <diorama/cells/samples.hpp>

#include "render/draw_list.hpp"

namespace diorama {

/// Darkens the creases and hollows of a finished picture. Allocates only when it grows.
class Relief {
 public:
  /// A neighbour, which is always taken together with the one opposite.
  struct Tap {
    int offset;
    float inverse_length;  ///< In the steps by which a View measures depth.
    float fade;            ///< Times a slope, the rise as a share of the greatest that casts shade.
  };

  Rect area;
  std::array<Tap, 2> sides;  ///< The next sample across, and down.
  std::array<Tap, 24> taps;  ///< Spread over a half disc.

  /// `covered` is in output samples, and its sides are multiples of the samples' `row_step`.
  void draw(const DrawList& list, const Rect& covered, Samples& samples);

  /// Negative where nothing solid is.
  const float* nearness_at(Point sample) const { return &nearness_[index_of(sample)]; }

 private:
  std::size_t index_of(Point sample) const {
    return static_cast<std::size_t>(sample.y - area.top + margin_) * stride_ + sample.x - area.left + margin_;
  }
  void place_taps(const View& view);

  Array<float> nearness_;  ///< Of the area, and a margin that no tap reaches past.
  int margin_ = 0, stride_ = 0;
};

}  // namespace diorama
