#pragma once

#include <diorama/geometry/mesh.hpp>
#include <stop_token>

namespace diorama {

/// The same mesh, sharing its data, with coarser copies of each region. While `RenderOptions::in_motion` is set and
/// `exact` is not, each region is drawn from the coarsest copy that strays by under half a sample, so a frame costs
/// what the screen shows and not what the mesh holds. The result does not depend on the number of threads.
///
/// This takes about a second of processor time for a million triangles, on threads that rendering is not using.
/// The mesh comes back as it was if it is small or made of lines, if `stop` is requested, or if memory runs out.
Mesh with_detail_levels(const Mesh& mesh, const std::stop_token& stop = {});

bool has_detail_levels(const Mesh& mesh);

}  // namespace diorama
