#pragma once

#include <diorama/cells/frame.hpp>
#include <diorama/cells/samples.hpp>

namespace diorama {

/// Gives the cells of a fitted frame the glyphs of `Mode::ascii`: a stroke where an edge runs, and elsewhere a step of
/// the ramp.
void draw_ascii(const Samples& samples, std::u32string_view ramp, bool dark_ink, Frame& frame);

}  // namespace diorama
