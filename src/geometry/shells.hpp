#pragma once

#include <diorama/geometry/mesh.hpp>
#include <optional>
#include <span>

#include "geometry/cavities.hpp"

namespace diorama {

/// Gathers triangles into connected shells, and finds which of them are wound against their neighbours.
class Shells {
 public:
  explicit Shells(std::size_t triangle_count);

  /// Notes that two triangles share an edge, and whether their windings agree across it.
  void join(std::uint32_t first, std::uint32_t second, bool agree);

  /// The first triangle of this one's shell.
  std::uint32_t shell_of(std::uint32_t triangle) { return root_of(triangle).parent; }
  /// Whether it is wound against that one.
  bool is_flipped(std::uint32_t triangle) { return root_of(triangle).flipped; }

  /// The union of the shells, which must be closed. None if one is not orientable, like a Klein bottle.
  std::optional<ClosedSurface> compute_union(std::span<const glm::dvec3> positions,
                                             std::span<const std::uint32_t> corners);

 private:
  /// A link in a union-find forest, whose roots are the first triangles of their shells.
  struct Link {
    std::uint32_t parent : 31;
    std::uint32_t flipped : 1;  ///< Against the parent.
  };

  Link root_of(std::uint32_t triangle);

  Array<Link> links_;
  bool orientable_ = true;
};

}  // namespace diorama
