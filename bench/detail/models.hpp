#pragma once

#include <diorama/geometry/mesh.hpp>

namespace bench {

/// A mesh with each triangle cut in four, `times` over, and each new vertex moved at random, as a scan's are.
diorama::Mesh roughened(const diorama::Mesh& mesh, int times);

/// A hundred rods between two plates, in a million triangles that each run a rod's whole length or radius.
diorama::Mesh tube_bundle();

/// Coloured points at random on a mesh, in no order.
diorama::Mesh scattered_on(const diorama::Mesh& mesh, std::size_t count);

}  // namespace bench
