#pragma once

#include <termios.h>

#include <array>
#include <atomic>
#include <csignal>
#include <string>
#include <vector>

namespace diorama {

inline constexpr std::string_view attributes_query = "\x1b[c";

enum class InputMode {
  ignore,  ///< Input stays queued, and no query is sent.
  poll,    ///< Likewise, but in noncanonical mode, so that poll() reports each key.
  read,    ///< Keys and the replies to queries are read.
};

/// A terminal's changed modes, and the promise to undo them however the program ends or stops.
/// What the signal handlers call here is async-signal-safe.
class Takeover {
 public:
  struct Setup {
    int terminal;  ///< Not blocking.
    int wake;      ///< Gets a byte whenever a signal has been handled.
    InputMode input;
    std::string enter{}, leave{};
    double first_reply_timeout;  ///< The seconds after which a terminal that has never replied counts as silent.
    double reply_timeout = first_reply_timeout;  ///< The seconds to wait for the last replies, once it has replied.
    std::vector<std::string> shared_memory{};    ///< Names to unlink, in case the terminal never read them.
  };

  /// Whether another is alive.
  static bool exists();

  explicit Takeover(Setup setup);
  ~Takeover();
  Takeover(const Takeover&) = delete;
  Takeover& operator=(const Takeover&) = delete;

  std::atomic<bool> resized = false;
  std::atomic<bool> resumed = false;  ///< The terminal was given back and taken again.

  /// DA1 queries that have been written and whose replies have not been read; they must not reach the shell.
  std::atomic<int> unanswered = 0;
  std::atomic<bool> has_answered = false;

 private:
  static void on_signal(int signal, siginfo_t* details, void* context);
  void pass_on(int signal, siginfo_t* details, void* context);
  void enter();
  void leave(bool is_signaled = false);
  bool send(std::string_view bytes) const;
  void drain_replies(bool is_signaled);

  Setup setup_;
  termios found_{};
  std::atomic<bool> entered_ = false;
  double entered_at_ = 0;
  pthread_t owner_ = pthread_self();
  std::array<struct sigaction, NSIG> earlier_{};  ///< Indexed by signal number.
  stack_t earlier_stack_{};
  std::array<char, 1 << 16> stack_;  ///< For the handlers, in case the crash is a full stack.
};

}  // namespace diorama
