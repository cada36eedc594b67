#pragma once

#include "../viewer.hpp"

namespace diorama::app {

/// A line for a shell that opens the viewer as it is now, or with --still or -o draws what it shows.
std::string command_for(const Viewer& viewer);

}  // namespace diorama::app
