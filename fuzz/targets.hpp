#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace diorama::fuzz {

/// Loads `input` as a file with this extension, and says what promise of `load` was broken, if any. The
/// extension `formula` selects `try_formula` instead.
///
/// Form feeds split the input into several files. For `obj` they are the model and its `a.mtl`. For `3mf`, unless the
/// input is a zip archive already, they are the main model, `3D/Objects/o.model`, and the slicers' settings.
std::optional<std::string> try_reader(std::string_view extension, std::string_view input);

}  // namespace diorama::fuzz
