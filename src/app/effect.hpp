#pragma once

#include "arguments.hpp"
#include "stats.hpp"

namespace diorama::app {

/// Plays the request's effect, or lists them all if it names none.
Result<> run_effect(const Request& request, Stats& stats);

}  // namespace diorama::app
