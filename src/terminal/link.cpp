#include "terminal/link.hpp"

#include <algorithm>

namespace diorama {

void Link::sent(std::size_t bytes, Seconds time) {
  // Replies that got lost would pair every later one with the wrong frame.
  if (std::ssize(flights_) > frames_in_flight()) flights_.clear();
  flights_.push_back({bytes, time});
}

void Link::acknowledged(int frames, Seconds time) {
  constexpr double memory = 0.7;
  for (; frames > 0 && !flights_.empty(); --frames) {
    const Flight flight = flights_.front();
    flights_.erase(flights_.begin());
    round_trip_ = std::min(round_trip_.value_or(Seconds::max()), time - flight.start);
    // What is left of its time, once the way there and back and the wait behind other frames are taken off.
    const Seconds busy = time - std::max(flight.start + *round_trip_, std::exchange(last_reply_, time));
    recent_bytes_ = recent_bytes_ * memory + static_cast<double>(flight.bytes);
    recent_seconds_ = recent_seconds_ * memory + busy.count();
  }
}

std::optional<double> Link::bytes_per_second() const {
  if (recent_bytes_ == 0) return std::nullopt;
  return recent_bytes_ / std::max(recent_seconds_, 1e-6);
}

int Link::frames_in_flight() const {
  constexpr Seconds per_extra_frame{0.08};
  return 2 + static_cast<int>(std::min(round_trip_.value_or(Seconds{}) / per_extra_frame, 4.0));
}

}  // namespace diorama
