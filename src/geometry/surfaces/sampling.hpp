#pragma once

#include <diorama/geometry/surfaces.hpp>

namespace diorama::surfaces {

/// Greater values count as undefined, so that products of two still fit a double.
inline constexpr double largest_value = 1e100;

inline bool is_defined(double value) { return std::abs(value) <= largest_value; }
inline bool is_defined(const glm::dvec3& p) { return is_defined(p.x) && is_defined(p.y) && is_defined(p.z); }

/// Fails on a range that is empty or not finite, and on steps that are not from 1 to `max_steps`.
Result<> check_domain(std::initializer_list<std::optional<Interval>> ranges, int steps, int max_steps);

/// A function of u and v, and its points on a grid. A curve has one v.
struct Sheet {
  const Field<glm::dvec3>& function;
  std::vector<double> us, vs;

  std::size_t size() const { return us.size() * vs.size(); }
  glm::dvec3 arguments_of(std::size_t point) const { return {us[point % us.size()], vs[point / us.size()], 0}; }

  Array<glm::dvec3> sample() const;
};

}  // namespace diorama::surfaces
