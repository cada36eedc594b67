#pragma once

#include <diorama/base/color.hpp>

namespace diorama::app {

/// From violet through teal to yellow, ever lighter by even steps. `share` runs from 0 to 1.
Color mapped_color(float share);

}  // namespace diorama::app
