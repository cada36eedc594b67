#pragma once

#include <diorama/cells/encoder.hpp>

namespace diorama {

/// Turns the shading of a frame that was fitted in braille or blocks into patterns, where the encoder's colours cannot
/// show it. The patterns are fixed to the screen, so they hold still in motion.
void dither(const Samples& samples, const Encoder& encoder, bool dark_ink, Frame& frame);

}  // namespace diorama
