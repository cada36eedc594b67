#pragma once

#include <algorithm>
#include <diorama/base/size.hpp>
#include <diorama/scene/camera.hpp>

namespace diorama {

/// Vertices snap to 1/256 of a sample.
inline constexpr int subsample_bits = 8;
inline constexpr int subsamples = 1 << subsample_bits;

/// Triangles are clipped only past this many samples from the centre. Within it, edge functions fit 32 bits in a tile.
inline constexpr int guard_samples = 8000;
inline constexpr float guard_band = guard_samples * subsamples;

/// Samples from (left, top) up to (right, bottom).
struct Rect {
  int left = 0, top = 0, right = 0, bottom = 0;

  int width() const { return right - left; }
  int height() const { return bottom - top; }
  bool empty() const { return left >= right || top >= bottom; }

  void add(const Rect& other) {
    if (other.empty()) return;
    *this = empty() ? other
                    : Rect{std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
                           std::max(bottom, other.bottom)};
  }
};

/// A camera fitted to a grid of samples.
///
/// Screen space is homogeneous. After the divide by w, x runs right and y down in subsamples, with sample centres at
/// multiples of 256 and `origin()` at 0; z is nearness, from 0 at the far plane to 1 at the near one.
struct View {
  Size size;  ///< The output's size times `supersampling`.
  int supersampling = 1;
  Mat4 view_from_world{1};
  Mat4 screen_from_view{1};
  bool parallel = false;
  /// Moving one sample's width away from the eye lowers nearness n by about n * step_scale + step_offset.
  float step_scale = 0, step_offset = 0;

  View() = default;
  /// `aspect` is the viewport's width over its height; nothing in the scene lies past `farthest`.
  View(const Camera& camera, Size output, int factor, float aspect, float farthest);

  Point origin() const { return {size.width / 2, size.height / 2}; }
};

}  // namespace diorama
