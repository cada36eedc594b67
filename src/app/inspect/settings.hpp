#pragma once

#include <map>
#include <optional>
#include <string>

namespace diorama::app {

/// A plane across an axis, in the file's own coordinates.
struct Section {
  int axis = 2;
  double value = 0;
  bool keeps_above = false;

  bool operator==(const Section&) const = default;
};

/// What is drawn beside a model, or in it.
struct Aids {
  std::optional<Section> section{};
  bool flaws = false;
  bool grid = false;
  bool axes = false;
  bool double_sided = false;  ///< Overrides single-sided materials. A section does too.
};

/// The long name of each option, and its value unless it is a flag.
using GivenOptions = std::map<std::string, std::optional<std::string>>;

/// What the command line asks of the viewer's tools.
struct InspectSettings {
  Aids aids;
  std::optional<std::string> hide, only;  ///< Lists of parts.
  std::optional<bool> outlines, occlusion;
  double roll_degrees = 0;
  bool watch = false;
  bool step = false;
  GivenOptions given;  ///< For the command that gives a view again.
};

}  // namespace diorama::app
