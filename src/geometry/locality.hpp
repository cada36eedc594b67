#pragma once

#include <diorama/geometry/mesh.hpp>
#include <optional>

namespace diorama {

/// For a mesh of many triangles that come in no order, the same triangles with neighbours in space as neighbours in
/// memory, and most of their vertices shared. That costs less than the cache misses of one walk over their edges.
std::optional<MeshData> with_neighbours_together(const MeshData& mesh);

}  // namespace diorama
