#pragma once

#include "geometry/shells.hpp"
#include "geometry/topology.hpp"

namespace diorama {

/// Joins the triangles that the rings link, which must each have two sides or none.
/// True if all the linked triangles make one shell, and are wound alike.
bool flood_shells(const EdgeRings& rings, Shells& shells);

}  // namespace diorama
