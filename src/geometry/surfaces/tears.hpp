#pragma once

#include "geometry/surfaces/sampling.hpp"

namespace diorama::surfaces {

/// Cuts the figure of a sheet where its function is undefined, jumps or leaves the box. Each new edge is found by
/// bisection, so it follows the function and not the grid. Each square must be split from its first point to its last.
void tear(Figure& figure, const Sheet& sheet, const Extent& box);

}  // namespace diorama::surfaces
