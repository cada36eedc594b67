#pragma once

#include "geometry/loops.hpp"

namespace diorama {

/// Counter-clockwise triangles that cover what the loops enclose, as three points each. A loop in the material of
/// another is a hole in it, unless both are cleanly wound the same way. Solids may overlap. No edge should be level.
std::vector<Vec2> fill_loops(std::vector<PlaneLoop> loops);

}  // namespace diorama
