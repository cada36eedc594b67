#include "geometry/surfaces/sampling.hpp"

#include <format>

#include "base/parallel.hpp"

namespace diorama::surfaces {

std::vector<double> divide(Interval interval, int steps) {
  std::vector<double> ends{interval.low};
  for (int i = 1; i <= steps; ++i) ends.push_back(interval.at(static_cast<double>(i) / steps));
  return ends;
}

Result<> check_domain(std::initializer_list<std::optional<Interval>> ranges, int steps, int max_steps) {
  if (steps < 1 || steps > max_steps) {
    return fail(steps < 1 ? ErrorKind::invalid_options : ErrorKind::limit,
                std::format("there are {} steps, but must be from 1 to {}", steps, max_steps));
  }
  for (const std::optional<Interval>& range : ranges) {
    if (!range || (range->low < range->high && is_defined(range->low) && is_defined(range->high))) continue;
    return fail(ErrorKind::invalid_options,
                std::format("the range from {:.15g} to {:.15g} must rise, and stay within {} of zero", range->low,
                            range->high, largest_value));
  }
  return {};
}

Array<glm::dvec3> Sheet::sample() const {
  constexpr std::size_t batch = 4096;
  constexpr double unused = 0;
  Array<glm::dvec3> points;
  points.reserve(size() * 9 / 8);  // Tearing adds some.
  points.resize(size());
  const std::size_t width = us.size();
  parallel_ranges(vs.size(), batch / width + 1, [&](std::size_t top, std::size_t bottom) {
    // Only a single row is ever longer than a batch.
    for (std::size_t left = 0; left < width; left += batch) {
      const std::size_t columns = std::min(batch, width - left);
      function.fill({{{&us[left], columns}, {&vs[top], bottom - top}, {&unused, 1}}},
                    {&points[top * width + left], columns * (bottom - top)});
    }
  });
  return points;
}

}  // namespace diorama::surfaces
