#pragma once

#include <diorama/geometry/measures.hpp>
#include <span>

namespace diorama::formats {

/// Where to put the origin for things of about `size` that lie at `place`: at zero, unless they are far from it.
glm::dvec3 origin_for(const glm::dvec3& place, double size);

/// The same for the first mesh of a scene.
glm::dvec3 origin_for(const Box& bounds, const glm::dmat4& world_from_mesh);

/// Turns a file's coordinates into floats, measured from an origin among the first of them if those lie far from zero.
struct Coordinates {
  Array<Vec3> positions{};
  std::optional<glm::dvec3> origin{};
  Extent extent{};  ///< Of the coordinates as they came.

  /// `remaining` is how many such batches to expect, with this one.
  void append(std::span<const glm::dvec3> points, std::size_t remaining);
};

}  // namespace diorama::formats
