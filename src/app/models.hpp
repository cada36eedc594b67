#pragma once

#include <diorama/formats/model.hpp>

#include "arguments.hpp"
#include "stats.hpp"

// The commands that work on models.

namespace diorama::app {

Result<> run_view(const Request& request, Stats& stats);
Result<> run_info(const Request& request, Stats& stats);
Result<> run_demo(const Request& request, Stats& stats);

/// For the first load, and for the viewer's reloads.
LoadOptions make_load_options(const Request& request);

/// One model of all the files, each at its own place in the coordinates that they share.
Result<Model> load_together(std::span<const std::string> files, const LoadOptions& options);

/// What the status line calls these files.
std::string title_of(std::span<const std::string> files);

}  // namespace diorama::app
