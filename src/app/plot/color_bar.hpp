#pragma once

#include <diorama/render/options.hpp>

#include "subject.hpp"

namespace diorama::app {

/// The columns that the bar and its labels take; none where there are no colours or too little room.
int color_bar_width(const Subject::Coloring& coloring, const RenderOptions& options);

/// Writes the bar from `left` rightwards.
void write_color_bar(Frame& frame, int left, const Subject::Coloring& coloring, const RenderOptions& options,
                     bool unicode);

}  // namespace diorama::app
