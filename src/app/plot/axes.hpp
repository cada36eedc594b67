#pragma once

#include <diorama/scene/camera.hpp>

#include "subject.hpp"

namespace diorama::app {

/// The box of a plot: its ranges, and its size in the scene, where it is centred on the origin.
struct Axes {
  std::array<Interval, 3> ranges{};
  Vec3 half_size{1};

  /// Round a figure of the subject, whose extent is given.
  static Axes around(const Subject& subject, const Extent& extent, bool equal_scales);

  Placement placement() const;
  /// Where a value along an axis lies in the scene.
  float place_of(int axis, double value) const;

  bool operator==(const Axes&) const = default;
};

/// How a box stands to a camera.
struct Stance {
  Vec3 back_sides;  ///< For each axis, -1 or 1: the side whose wall is behind the plot.
  /// For each axis, the way from the farthest edge along it to the one that has its labels. That one is on the box's
  /// outline: on the floor, or for the upright axis at the left.
  std::array<int, 3> labelled_across;

  static Stance of(const Axes& axes, const Camera& camera);

  bool operator==(const Stance&) const = default;
};

}  // namespace diorama::app
