#pragma once

#include "geometry/surfaces/sampling.hpp"

namespace diorama::surfaces {

/// How far a sheet is drawn along one axis.
struct Reach {
  Interval interval;
  bool has_pole;
};

/// Takes in every value on a side where the function is bounded, and little more than their bulk where it is not.
/// `points` are the sheet's samples.
Reach find_reach(const Sheet& sheet, std::span<const glm::dvec3> points, int axis);

}  // namespace diorama::surfaces
