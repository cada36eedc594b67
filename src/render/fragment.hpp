#pragma once

#include "render/kernels.hpp"

namespace diorama {

/// The mesh's own number for the primitive that a sample's id names; none for an edge of a wireframe, or for
/// what a detail level made.
inline std::optional<std::uint32_t> primitive_of(const Draw& draw, const MeshData& mesh, int id) {
  const Clusters& clusters = *draw.part->clusters;
  if (draw.part->is_coarse() || clusters.corner_count != static_cast<int>(mesh.primitive)) return std::nullopt;
  return clusters.original(draw.cluster_in(id >> primitive_bits), id % (1 << primitive_bits));
}

Fragment fragment_of(const DrawList& list, int id, const SurfacePoint& surface);

}  // namespace diorama
