#pragma once

#include <diorama/cells/frame.hpp>
#include <diorama/cells/samples.hpp>

namespace diorama {

/// The alpha, out of 255, from which a sample counts as covered where a glyph can only show it or not.
inline constexpr int min_coverage = 128;

struct Fit {
  Size samples;            ///< In a cell: one or two across, and at most eight in all.
  const char32_t* glyphs;  ///< By mask, or the ramp.
  int ramp_length;         ///< 0 unless the glyphs are a ramp.
  bool two_colors;
  Color background;
};

/// Sets every cell of `frame` from the samples under it.
void fit_cells(const Samples& samples, const Fit& fit, Frame& frame);

}  // namespace diorama
