#pragma once

#include "../viewer.hpp"

namespace diorama::app {

/// Lists the parts round the selected one in the top left corner, with their keys. Returns the list's width.
int draw_parts(const Viewer& viewer, Frame& frame);

}  // namespace diorama::app
