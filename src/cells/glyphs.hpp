#pragma once

#include <diorama/cells/mode.hpp>
#include <optional>

namespace diorama {

using GlyphTable = std::array<char32_t, 256>;

/// `glyph_for` of every mask.
const GlyphTable& glyph_table(Mode mode);

/// The mask that `glyph_for` gives this glyph for, if there is one.
std::optional<unsigned> mask_of(Mode mode, char32_t glyph);

}  // namespace diorama
