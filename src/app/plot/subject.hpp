#pragma once

#include <diorama/geometry/figure.hpp>
#include <functional>

#include "settings.hpp"

namespace diorama::app {

/// What is plotted.
struct Subject {
  /// What gives the plot its proportions, and its surface its grid lines.
  enum class Kind { height, parametric, implicit, scatter };

  /// A quantity other than z that gives the colours. The figure's u is each point's share of the way through its range.
  struct Coloring {
    std::string name;
    Interval range;
  };

  Kind kind;
  std::string title;  ///< Safe to print.
  std::function<Result<Figure>(double seconds)> figure_at;
  Limits limits{};  ///< The sides of the box that are fixed.
  /// Set if the figure moves: where it goes in the course of time.
  std::optional<Extent> sweep{};
  std::array<std::string, 3> names{"x", "y", "z"};
  std::optional<Coloring> coloring{};
  std::vector<std::string> warnings{};
};

/// Whether a text reads as a formula in x, y, z and t.
bool is_formula(const std::string& typed);

/// One formula or equation, or three formulas.
Result<Subject> formula_subject(const std::vector<std::string>& typed, const PlotSettings& settings);

Result<Subject> table_subject(const std::string& path, const PlotSettings& settings);

}  // namespace diorama::app
