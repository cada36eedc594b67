#pragma once

#include <diorama/render/options.hpp>

#include "axes.hpp"

namespace diorama::app {

/// Writes the ticks and names of the axes round the box, within the first `columns`. It writes as many as can be read,
/// and none over another.
void write_labels(Frame& frame, int columns, const Axes& axes, const std::array<std::string, 3>& names,
                  const Camera& camera, const RenderOptions& options);

/// Writes one line, in a colour that shows on the background.
void write_text(Frame& frame, Point start, const Text& text, Color background);

}  // namespace diorama::app
