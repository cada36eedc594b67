#pragma once

#include "film.hpp"
#include "stage.hpp"

namespace diorama::app {

/// Draws the stage to wherever the request and standard output point: a file, a still, some frames, or the viewer.
Result<> present(Stage& stage, const Request& request, Stats& stats);

/// Writes all of `text` to standard output.
inline Result<> print(std::string_view text) { return diorama::print(stdout, text); }

}  // namespace diorama::app
