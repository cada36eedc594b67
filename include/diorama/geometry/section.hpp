#pragma once

#include <diorama/geometry/measures.hpp>

namespace diorama {

/// Cuts meshes by planes. Making one costs about as much as measuring them; a cut by a plane that is parallel to the
/// last costs only as much as the triangles near it.
class Slicer {
 public:
  /// Keeps no reference to the meshes. Past `max_joined_triangles` in distinct meshes, there are no caps.
  explicit Slicer(std::span<const PlacedMesh> meshes);
  ~Slicer();
  Slicer(Slicer&& other) noexcept;
  Slicer& operator=(Slicer&& other) noexcept;

  /// Triangles in the world that cover the inside of every solid, and face along the plane's normal.
  /// What lies exactly on the plane counts as kept. A shell is a solid if it is closed but for gaps of under 0.2% of
  /// its area. Cavities are told from solids as for `Measures::volume`.
  Mesh caps(const Plane& plane);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace diorama
