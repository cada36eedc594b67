#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace diorama::surfaces {

/// An edge of a cube, by its lower corner and its axis. Bit 0 of a corner is x, bit 1 is y and bit 2 is z.
struct CubeEdge {
  std::uint8_t corner, axis;

  bool operator==(const CubeEdge&) const = default;
};

/// For each set of corners that are inside, as bits, the edges on which the corners of triangles lie. These are
/// marching cubes (Lorensen and Cline, 1987), worked out face by face so that neighbours always agree.
const std::array<std::vector<CubeEdge>, 256>& cube_cases();

}  // namespace diorama::surfaces
