#pragma once

#include <diorama/diorama.hpp>

namespace bench {

inline constexpr diorama::Size grid{200, 50};

/// A model that turns a degree a frame, in sextants, in a black terminal.
class Subject {
 public:
  std::string name;
  diorama::Scene scene;
  diorama::RenderOptions options{.size = grid, .mode = diorama::Mode::sextant, .color = {0xe3ab7a}};

  /// From a file, or for "knot" a torus knot with colours.
  explicit Subject(const std::string& file);

  diorama::Camera camera_at(int frame) const;

  /// As a loop draws it in motion. It is good until the next.
  diorama::Picture& moving(int frame, bool exact);
  diorama::Picture& still(int frame, diorama::Mode mode, diorama::Size cell_pixels = {8, 16});

  /// What the pictures are compared with: 6x12 anti-aliased pixels to a cell.
  diorama::Image truth(int frame);

 private:
  diorama::Camera camera_;
  diorama::Renderer renderer_;
};

/// The mean squared error of a channel, where clear is black.
double squared_error(const diorama::Image& a, const diorama::Image& b);
double squared_error(const diorama::Frame& cells, const diorama::Image& truth);
double decibels(double squared_error);

}  // namespace bench
