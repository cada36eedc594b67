#pragma once

#include <array>
#include <bit>
#include <diorama/base/array.hpp>
#include <memory>

#include "render/normal_plane.hpp"
#include "render/view.hpp"

namespace diorama {

/// The samples that one thread draws and shades at a time, few enough to stay in its cache.
struct Tile {
  static constexpr int max_side = 128;
  static constexpr int stride = max_side + 8;  ///< A vector can start at any sample of a row.
  static constexpr int max_layers = 8;

  using Plane = std::array<int, stride*(max_side + 3)>;  ///< Tiny triangles spill three rows past the last.

  /// A visibility buffer. The greatest (nearness, id) wins a sample, so the order of drawing does not matter.
  /// Nearness is kept as a float's bits, which sort as the float does wherever it is not negative.
  struct Layer {
    alignas(64) Plane nearness;
    Plane id;
  };

  Layer opaque;
  Plane stroke_nearness;  ///< What a line or a point must reach to show: a little behind each surface.
  Plane color;            ///< These three hold supersamples until they are averaged.
  std::array<std::uint8_t, stride * max_side> brightness;
  std::array<float, stride * max_side> nearness;

  using Layers = std::array<Layer, max_layers>;
  std::unique_ptr<Layers> blended;  ///< The nearest blended samples, nearest first; null until a scene blends.
  int blended_count = 0;
  std::size_t skipped_cluster_count = 0;  ///< Clusters that occlusion culling rejected since `begin`.
  Rect rect;
  NormalPlanes planes;

  /// The slots that reach the tile, as found and then in the order of drawing.
  Array<std::uint32_t> found, sorted;

  void clear(Plane& plane) const { std::fill_n(plane.data(), stride * rect.height(), 0); }

  void begin(bool has_strokes) {
    clear(opaque.nearness);
    clear(opaque.id);
    if (has_strokes) clear(stroke_nearness);
    blended_count = 0;
    skipped_cluster_count = 0;
  }
};

/// Covered samples on their way to a tile.
struct Fragments {
  static constexpr int batch = 256;
  using Column = std::array<int, batch + 16>;

  Column offset, nearness, stroke_nearness, id;
  int count = 0;
};

}  // namespace diorama
