#pragma once

#include "axes.hpp"

namespace diorama::app {

/// Lines on the triangles of a subject, in their colours: where x, y or z is round, or along u and v.
MeshData surface_grid(const MeshData& surface, const Axes& axes, Subject::Kind kind);

}  // namespace diorama::app
