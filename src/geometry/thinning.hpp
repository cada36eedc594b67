#pragma once

#include <diorama/base/array.hpp>
#include <diorama/base/math.hpp>
#include <span>

namespace diorama {

/// Keeps one point in each cube of the finest grid that leaves a third of them or fewer. The grids of all thinnings
/// nest, so a point is in the same cube as what stands for it however often they are thinned again.
struct Thinning {
  Array<std::uint32_t> kept;
  Array<std::uint32_t> stand_ins;  ///< For each point, the one of its cube that was kept.
  float side = 0;

  Thinning(std::span<const Vec3> points, float least_side);
};

}  // namespace diorama
