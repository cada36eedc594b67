#pragma once

#include <diorama/base/glyph.hpp>

namespace diorama {

/// If `text` starts with an ECMA-48 escape sequence, takes it off, gives `pen` the colours that it sets, and returns
/// true. A sequence that is cut short ends with its line.
bool take_escape(std::string_view& text, Letter& pen);

}  // namespace diorama
