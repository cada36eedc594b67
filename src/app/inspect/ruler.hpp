#pragma once

#include "pointing.hpp"

namespace diorama::app {

/// The last one or two spots that were clicked.
struct Ruler {
  std::vector<Spot> ends;

  /// A third spot starts again, and a click on nothing clears it.
  void click(const std::optional<Spot>& spot);

  /// Lines that give the spots' coordinates and their distance.
  std::vector<std::string> readout(const Model& model, double size) const;

  void draw(Frame& frame, const Stage& stage) const;
};

}  // namespace diorama::app
