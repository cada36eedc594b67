#pragma once

#include <array>
#include <span>

#include "render/draw_list.hpp"

namespace diorama {

/// A vertex on the screen, snapped to subsamples.
struct alignas(16) ScreenVertex {
  /// The height of a vertex past the near plane or the guard band, whose other parts mean nothing.
  static constexpr float out_of_reach = std::numeric_limits<float>::infinity();

  int x, y;
  float nearness;
  float height;  ///< Above the section, over w, which makes it linear on the screen. Positive where it is cut away.
};

/// The ends of a line, or the corners of a convex polygon.
struct Outline {
  static constexpr int max_vertices = 12;

  std::array<ScreenVertex, max_vertices> vertices;
  int count = 0;
};

// In both cuts, vertices that stay keep the place that they were snapped to, and an edge is always cut from its inner
// end, so neighbouring triangles still share their edges exactly.

/// What the section leaves of an outline that is within reach.
Outline cut_at_section(const Outline& outline);

/// Cuts the triangles and lines of a cluster at the near plane and the guard band.
class Clipper {
 public:
  /// `snapped` has the cluster's vertices, counted from the first sample of `tile`, as the results will be.
  /// The tile is in samples from the view's origin, and strokes reach `margin` samples into it from outside.
  Clipper(const Draw& draw, const Cluster& cluster, const ScreenVertex* snapped, const Rect& tile, int margin);

  /// What is left of a primitive. Empty if nothing is, or if it misses the tile.
  Outline clip(int primitive) const;

  struct Vertex {
    glm::dvec4 place;
    double height;
    const ScreenVertex* snapped;  ///< Null unless the vertex is known to be inside every plane.
  };

 private:
  bool passes_by(const std::array<std::uint8_t, 3>& triangle) const;

  const Cluster& cluster_;
  int corner_count_;
  Point corner_;
  glm::dvec2 middle_, reach_;  ///< Of the tile and its margin, in subsamples.
  std::array<Vertex, Cluster::max_vertices> vertices_;
  /// A bit for each side of the tile that the vertex lies past, and for the near plane and the section.
  std::array<std::uint8_t, Cluster::max_vertices> sides_;
};

}  // namespace diorama
