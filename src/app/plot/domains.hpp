#pragma once

#include "formula.hpp"
#include "ranges.hpp"

// Finds the ranges that the user left out, by looking at the formulas.

namespace diorama::app {

using Coordinates = std::array<Formula, 3>;

surfaces::Field<glm::dvec3> point_at(const Coordinates& formulas, double seconds);

/// From -5 to 5, or round the part where the height is defined and not level, or less if it has many waves.
surfaces::Height height_domain(const Formula& z, const Ranges& given);

/// Round a surface that is bounded, else round the origin.
surfaces::Implicit implicit_domain(const Formula& function, const Ranges& given);

/// An angle goes once round, or half way where that covers the surface. Any other parameter runs from -1 to 1.
surfaces::Parametric parametric_domain(const Coordinates& formulas, const Ranges& given);

/// An angle goes round until the curve closes; three times if it never does.
surfaces::Curve curve_domain(const Coordinates& formulas, const Ranges& given);

}  // namespace diorama::app
