#pragma once

#include <diorama/base/color.hpp>

namespace diorama {

/// The nearest of entries 16 to 255 of the 256-colour palette, which are the same in every terminal.
int nearest_of_256(Color color);

/// The colour of one of those entries.
Color color_of_256(int entry);

/// Whether dark text reads better on it than light.
bool is_light(Color color);

/// One of the 16 ANSI colours. Themes change them all, so this goes by hue, and keeps a dark colour from turning black.
int nearest_of_16(Color color);

}  // namespace diorama
