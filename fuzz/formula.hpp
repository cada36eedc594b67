#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace diorama::fuzz {

/// Parses and evaluates `input` as a formula of `plot`. Returns the contract that this violated, if any.
std::optional<std::string> try_formula(std::string_view input);

}  // namespace diorama::fuzz
