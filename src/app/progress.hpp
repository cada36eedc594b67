#pragma once

#include <chrono>
#include <string>

namespace diorama::app {

/// A bar on standard error, if that is a terminal. It appears only once the work has taken a while, and is erased at
/// the end.
class ProgressBar {
 public:
  ProgressBar() = default;
  ~ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  /// From 0 to 1.
  void update(double done);

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  int shown_percent_ = -1;
};

}  // namespace diorama::app
