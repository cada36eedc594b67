#pragma once

#include <string>
#include <vector>

#include "formats/reading.hpp"

namespace diorama::formats {

/// Runs the helper program and returns its reply, as protocol.hpp lays out. Rejects if it fails, crashes or runs too
/// long.
std::string run_helper(Reading& reading, std::vector<std::string> arguments, std::string_view request);

}  // namespace diorama::formats
