#pragma once

#include "film.hpp"

namespace diorama::app {

/// The bytes of a PNG of the film's start.
Result<std::string> make_png(const Film& film, const Destination& to, Stats& stats);

Result<std::string> make_gif(const Film& film, const Request& request, const Destination& to, Stats& stats);

}  // namespace diorama::app
