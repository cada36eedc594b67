#pragma once

#include <diorama/runtime/loop.hpp>

#include "destination.hpp"
#include "stats.hpp"

namespace diorama::app {

/// A scene that can be drawn as it is at any time.
struct Film {
  const Scene& scene;
  const Camera& camera;
  const RenderOptions& options;
  std::function<Result<>(double seconds)> seek;  ///< From the time that the request starts at.
  double length;                                 ///< Of a GIF, in seconds, unless its frames are counted.
  std::function<void(Frame&)> annotate = [](Frame&) {};
};

/// Makes the request's file, or else prints a still.
Result<> save_or_print(const Film& film, const Request& request, const Destination& to, Stats& stats);

/// Shows the request's number of frames.
Result<> play_frames(const Film& film, const Request& request, const Destination& to, Stats& stats);

/// Writes to the request's file, or else to standard output.
Result<> deliver(std::string_view bytes, const Request& request, Stats& stats);

Pace pace_of(const Request& request);

/// The rows that pictures take in place. Under an image there is a spare one, so that it never scrolls the screen.
int rows_for(const RenderOptions& options);

}  // namespace diorama::app
