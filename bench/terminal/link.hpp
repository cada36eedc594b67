#pragma once

#include "subject.hpp"

namespace bench {

struct LinkFigures {
  double fps = 0;
  double loss_db = 0;         ///< Against exact frames.
  double key_ms = 0;          ///< The worst, from a key to the end of the frame that shows it, while the model turns.
  double resting_key_ms = 0;  ///< The same for keys that turn a model which is coming to rest.
};

/// Turns the subject in the program's terminal. Each key is counted on the last row; Space stops the turning, and from
/// then on each key makes one step.
void play(Subject& subject);

/// Runs `program --play FILE` in a pseudo-terminal at the far end of a simulated link, whose queue has no bound.
LinkFigures time_link(const std::string& program, const std::string& file, Subject& subject, double bytes_per_second,
                      double round_trip);

}  // namespace bench
