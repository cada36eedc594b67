#include "progress.hpp"

#include <unistd.h>

#include <algorithm>
#include <diorama/terminal/terminal.hpp>
#include <format>

#include "standard_streams.hpp"

namespace diorama::app {

ProgressBar::~ProgressBar() {
  if (shown_percent_ >= 0) print_diagnostic("\r\x1b[K");
}

void ProgressBar::update(double done) {
  const int percent = std::clamp(static_cast<int>(done * 100), 0, 100);
  const bool slow = std::chrono::steady_clock::now() - start_ > std::chrono::milliseconds(200);
  if (!slow || percent == shown_percent_ || isatty(STDERR_FILENO) == 0) return;
  shown_percent_ = percent;
  constexpr int length = 30;
  const std::string line =
      std::format("Loading {:3}% [{:<{}}]", percent, std::string(percent * length / 100, '#'), length);
  print_diagnostic(std::format("\r{:.{}}", line, window_of(STDERR_FILENO).size.width - 1));
}

}  // namespace diorama::app
