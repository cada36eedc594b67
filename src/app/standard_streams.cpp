#include "standard_streams.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <format>

namespace diorama::app {

void reserve_standard_descriptors() {
  for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    // open() returns the lowest free descriptor, which is this one.
    if (fcntl(descriptor, F_GETFD) < 0) open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

void print_diagnostic(std::string_view text) {
  // A pipe with no reader raises SIGPIPE, and a file at its size limit SIGXFSZ.
  sigset_t write_signals, previous_mask;
  sigemptyset(&write_signals);
  sigaddset(&write_signals, SIGPIPE);
  sigaddset(&write_signals, SIGXFSZ);
  pthread_sigmask(SIG_BLOCK, &write_signals, &previous_mask);
  if (std::fwrite(text.data(), 1, text.size(), stderr) != text.size()) {
    constexpr timespec no_wait{};
    sigtimedwait(&write_signals, nullptr, &no_wait);
  }
  pthread_sigmask(SIG_SETMASK, &previous_mask, nullptr);
}

void print_warning(std::string_view warning) { print_diagnostic(std::format("diorama: warning: {}\n", warning)); }

}  // namespace diorama::app
