#pragma once

#include <diorama/geometry/mesh.hpp>

namespace diorama::formats {

/// Leaves out the primitives that touch a position which is not finite, and returns how many there were. Also drops
/// unused vertices, and normals if any has no direction. Rejects an index that is out of range.
std::size_t repair(MeshData& mesh);

}  // namespace diorama::formats
