#pragma once

#include <diorama/terminal/capabilities.hpp>

#include "arguments.hpp"

namespace diorama::app {

/// Where pictures go, and what can be shown there.
struct Destination {
  Size size{80, 24};
  Capabilities capabilities{};
  bool is_terminal = false;
  bool reads_keys = false;
  std::string typed{};       ///< Keys that came while the terminal was probed.
  Size image{};              ///< Of a PNG or GIF.
  bool true_pixels = false;  ///< That image shows pixels, and the cells are only for the text on them.

  /// Fills in what the command line leaves open.
  Result<> fit(RenderOptions& options) const;
};

/// Probes the terminal, if that is where they go.
Destination destination_for(const Request& request);

/// Whether the request is for a PNG, an SVG or a GIF.
bool makes_image(const Request& request);

}  // namespace diorama::app
