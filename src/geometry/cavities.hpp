#pragma once

#include <diorama/geometry/measures.hpp>
#include <functional>

namespace diorama {

using WorldTriangle = std::array<glm::dvec3, 3>;
using TriangleVisitor = std::function<void(const WorldTriangle&)>;

/// One closed shell, or the union of several.
struct ClosedSurface {
  glm::dvec3 anchor{0};  ///< A point on the outer shell.
  Extent bounds{};
  double signed_volume = 0;   ///< Negative if the outer shell is wound clockwise.
  bool is_consistent = true;  ///< All triangles of the outer shell have the same winding.
};

/// A point in `triangle` that is unlikely to lie on a plane of symmetry.
glm::dvec3 get_anchor_point(const WorldTriangle& triangle);

/// The union of `surfaces`, with the anchor and winding of the largest. A surface is subtracted as a cavity if its
/// smallest container is a solid, unless it is consistently wound like the largest surface.
/// `visit_triangles(i, visitor)` must pass each triangle of `surfaces[i]` to `visitor`.
ClosedSurface combine_surfaces(std::span<const ClosedSurface> surfaces,
                               const std::function<void(std::uint32_t, const TriangleVisitor&)>& visit_triangles);

}  // namespace diorama
