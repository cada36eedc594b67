#pragma once

#include <diorama/geometry/mesh.hpp>
#include <span>

namespace diorama {

/// A patch of a mesh at about a quarter of its primitives. Its vertices are some of the patch's own.
struct Simplified {
  Array<std::uint32_t> indices{};
  float error = 0;  ///< How far it strays from the patch.
  /// Its coarseness does not show while this is under half a sample. Unlike errors, these do not add up.
  float grain = 0;
};

/// Keeps open edges where they are, and seams of UVs and colours on their own lines. A `painted` patch, whose colours
/// vary all over, has no seams of colour, and keeps vertices evenly instead.
Simplified simplify_triangles(const MeshData& patch, bool painted);

/// `finer_grain` is that of the last simplification of these points, if any.
Simplified simplify_points(std::span<const Vec3> points, float finer_grain);

}  // namespace diorama
