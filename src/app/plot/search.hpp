#pragma once

#include "formula.hpp"

namespace diorama::app {

using Region = std::array<Interval, 3>;

/// The times at which a plot is looked at, to see where it goes.
std::vector<double> moments(bool moves);

/// Finds, on coarse lattices, where a formula has something to show. Along an axis whose range is given, it keeps that.
class Search {
 public:
  enum class Goal {
    defined,  ///< Where a height has a value.
    relief,   ///< Where it rises from a plain.
    zeros,    ///< Where a function of x, y and z changes sign.
  };

  Search(const Formula& formula, const Limits& given, Goal goal)
      : formula_(formula), given_(given), goal_(goal), dimensions_(goal == Goal::zeros ? 3 : 2) {}

  /// What was given, and else a reach each way from the origin.
  Region region(double reach) const;

  /// The box round the goal, one step of the lattice wider, but within the region.
  std::optional<Region> find_in(const Region& region) const;

  /// The first reach within which there is anything, and the box round that.
  std::optional<std::pair<double, Region>> find_first() const;

  /// Whether what was found meets a side of the search.
  bool runs_on(const Region& found, const Region& searched, int axis) const;

  /// Looks farther for as long as what was found runs on. None if it never stops doing so.
  std::optional<Region> enclose(double reach, Region found) const;

  /// Looks again more closely, with room for what the coarse lattice missed.
  Region tighten(Region found) const;

 private:
  const Formula& formula_;
  Limits given_;
  Goal goal_;
  int dimensions_;
};

}  // namespace diorama::app
