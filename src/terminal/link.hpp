#pragma once

#include <diorama/terminal/terminal.hpp>

namespace diorama {

/// Learns the speed and the round trip of the way to a terminal from when frames are acknowledged.
class Link {
 public:
  void sent(std::size_t bytes, Seconds time);
  /// The replies to the oldest frames have come.
  void acknowledged(int frames, Seconds time);

  std::optional<double> bytes_per_second() const;

  /// Enough to keep a long link busy, and too few to make a queue.
  int frames_in_flight() const;

 private:
  struct Flight {
    std::size_t bytes;
    Seconds start;
  };

  std::vector<Flight> flights_;
  std::optional<Seconds> round_trip_;  ///< The shortest.
  Seconds last_reply_{};
  double recent_bytes_ = 0, recent_seconds_ = 0;
};

}  // namespace diorama
