#pragma once

#include <diorama/geometry/mesh.hpp>

namespace diorama {

/// Gives triangles normals that are smooth except where faces meet at more than `crease_degrees`; vertices on such
/// creases are split. The winding need not be consistent. Lines, points and data with bad indices come back unchanged.
MeshData with_normals(MeshData mesh, float crease_degrees = 30);

}  // namespace diorama
