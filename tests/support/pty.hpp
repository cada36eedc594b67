#pragma once

#include <sys/types.h>
#include <termios.h>

#include <functional>

#include "support/screen.hpp"

namespace diorama::test {

/// A program that runs as the foreground job of a real pseudo-terminal, whose other end is a Screen.
class Pty {
 public:
  Screen screen;
  std::string output;         ///< Every byte that has been read.
  bool answers = true;        ///< False: replies are held back, as on a slow link, until it is true again.
  std::string first_replies;  ///< Sent before the screen's own first replies, to pass for another terminal.

  /// The environment is that of a truecolor, UTF-8 xterm, and then `variables`, each as NAME=VALUE.
  explicit Pty(const std::vector<std::string>& command, Size size = {80, 24},
               const std::vector<std::string>& variables = {});
  ~Pty();
  Pty(const Pty&) = delete;
  Pty& operator=(const Pty&) = delete;

  void type(std::string_view keys) const;
  void resize(Size size);
  void signal(int number) const;

  /// Reads output until the condition holds. False if it never does.
  bool wait_until(const std::function<bool()>& condition);
  bool wait_for(std::string_view text);
  /// Reads output until there is none for a while. False if there never is.
  bool wait_for_quiet();
  /// Waits for the program to end or stop, and gives waitpid's status; -1 if it does neither.
  int wait_for_status(bool reading = true);

  /// Whether the screen's modes, its pen and the line discipline are as they were found, with no input left over.
  bool is_restored();
  /// The processor time that the program has used, in clock ticks.
  long cpu_ticks() const;
  long resident_bytes() const;

 private:
  /// False if nothing came within the time.
  bool pump(int milliseconds);

  int master_ = -1, slave_ = -1, reports_ = -1;
  pid_t shell_ = 0, job_ = 0;
  termios found_{};
  std::string held_replies_;
};

/// What a program printed, with no terminal.
struct Outcome {
  int status;
  std::string out, err;
};
/// Runs a line of sh.
Outcome run_shell(const std::string& line);

}  // namespace diorama::test
