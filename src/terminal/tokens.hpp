#pragma once

#include <array>
#include <string_view>

namespace diorama {

/// The length of the key, sequence or reply that a terminal's `bytes` start with; 0 if it is not whole yet.
std::size_t token_length(std::string_view bytes);

/// The first numbers of a control sequence; 0 for those that it lacks.
std::array<int, 3> parameters_of(std::string_view sequence);

}  // namespace diorama
