#pragma once

#include <diorama/terminal/terminal.hpp>

namespace diorama {

class Clock {
 public:
  virtual ~Clock() = default;

  /// From any fixed moment.
  virtual Seconds now() const = 0;
  /// Returns at `time`, or sooner if a stop is requested.
  virtual void sleep_until(Seconds time, const std::stop_token& stop) = 0;
};

class SteadyClock final : public Clock {
 public:
  Seconds now() const override { return std::chrono::steady_clock::now().time_since_epoch(); }
  void sleep_until(Seconds time, const std::stop_token& stop) override;
};

/// Time that passes only when told to, and at once: for tests, and for frames that go to a file.
class ManualClock final : public Clock {
 public:
  Seconds now() const override { return now_; }
  void sleep_until(Seconds time, const std::stop_token& /*stop*/) override { now_ = std::max(now_, time); }
  void advance(Seconds by) { now_ += by; }

 private:
  Seconds now_{0};
};

}  // namespace diorama
