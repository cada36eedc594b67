#pragma once

#include <array>
#include <diorama/base/array.hpp>
#include <diorama/base/math.hpp>

namespace diorama {

class DrawList;
struct Draw;

/// A triangle's normal in view space, but for its length, is linear in a sample's place on the screen. Where triangles
/// cover several samples and only their normal matters, finding that function once is far cheaper than finding each
/// sample's place on its triangle.
///
/// These are the planes of the clusters that a tile has met lately, with an array for each term.
struct NormalPlanes {
  static constexpr int capacity = 1 << 12;

  std::array<Vec4, capacity> per_x, per_y, at_origin;  ///< x and y are in subsamples.
  /// The planes of a slot begin at its `starts`, if that is under `count` and the `owners` there is the slot.
  Array<int> starts;
  std::array<int, capacity> owners;
  int count = 0;
};

/// Whether a draw needs no more of a sample than its normal, and its triangles are large enough on screen for planes to
/// pay. The list's slots must have been bounded.
bool suits_normal_planes(const Draw& draw, const DrawList& list);

}  // namespace diorama
