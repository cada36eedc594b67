#pragma once

#include <optional>
#include <string>
#include <vector>

namespace diorama::app {

enum class DataShape { automatic, points, path, surface };

/// What the command line asks of a plot.
struct PlotSettings {
  std::string ranges;  ///< As typed, and joined by commas.
  std::optional<int> steps;
  std::optional<std::vector<std::string>> columns;
  DataShape shape = DataShape::automatic;
  bool grid = false;
  bool equal = false;
  bool axes = true;
};

}  // namespace diorama::app
