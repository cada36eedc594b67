#pragma once

#include <diorama/render/options.hpp>
#include <diorama/terminal/capabilities.hpp>

namespace diorama::app {

/// Chooses the colours of a plain model and of its wireframe, to suit the screen and the other options.
void choose_colors(const Capabilities& screen, RenderOptions& options);

}  // namespace diorama::app
