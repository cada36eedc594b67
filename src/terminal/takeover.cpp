#include "terminal/takeover.hpp"

#include <poll.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <ctime>
#include <tuple>

#include "terminal/signal_block.hpp"

namespace diorama {
namespace {

std::atomic<Takeover*> active = nullptr;

double seconds_now() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

bool await(int descriptor, short event, double deadline) {
  pollfd watch{descriptor, event, 0};
  while (poll(&watch, 1, static_cast<int>(std::max(deadline - seconds_now(), 0.0) * 1000)) < 0 && errno == EINTR) {
  }
  return watch.revents == event;
}

bool is_crash(int signal) {
  return std::ranges::contains(std::array{SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS}, signal);
}

/// Whether to install a handler for `signal`, given the host program's action for it.
bool should_intercept(int signal, const struct sigaction& host_action) {
  if (signal == SIGWINCH) return true;
  if (host_action.sa_handler == SIG_IGN) return false;
  // A host's handler for one of these usually ends or stops the program, so it is called with the terminal restored.
  constexpr std::array chained{SIGTSTP, SIGINT,  SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGXCPU,
                               SIGABRT, SIGSEGV, SIGBUS,  SIGFPE, SIGILL,  SIGTRAP};
  if (std::ranges::contains(chained, signal)) return true;
  // Any other signal that the host handles, such as a timer's, is left to it.
  constexpr std::array excluded{SIGKILL, SIGSTOP, SIGCHLD, SIGCONT, SIGURG, SIGTTIN, SIGTTOU};
  return host_action.sa_handler == SIG_DFL && !std::ranges::contains(excluded, signal);
}

/// In the background, any change to a terminal stops the program until it is in the foreground again. It can be killed
/// meanwhile, even if this is called from a handler.
void wait_for_foreground(int terminal) {
  sigset_t allowed, earlier;
  sigemptyset(&allowed);
  for (const int signal : {SIGTTOU, SIGTERM, SIGHUP, SIGINT, SIGQUIT}) sigaddset(&allowed, signal);
  pthread_sigmask(SIG_UNBLOCK, &allowed, &earlier);
  tcflow(terminal, TCOON);
  pthread_sigmask(SIG_SETMASK, &earlier, nullptr);
}

}  // namespace

bool Takeover::exists() { return active != nullptr; }

Takeover::Takeover(Setup setup) : setup_(std::move(setup)) {
  [[maybe_unused]] static const int registered = std::atexit([] {
    if (Takeover* self = active) self->leave();
  });
  active = this;
  const stack_t own{.ss_sp = stack_.data(), .ss_flags = 0, .ss_size = stack_.size()};
  sigaltstack(&own, &earlier_stack_);
  struct sigaction action{};
  action.sa_sigaction = on_signal;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART;
  sigfillset(&action.sa_mask);
  for (int signal = 1; signal < NSIG; ++signal) {
    if (sigaction(signal, nullptr, &earlier_[signal]) == 0 && should_intercept(signal, earlier_[signal]))
      sigaction(signal, &action, nullptr);
  }
  enter();
}

Takeover::~Takeover() {
  const SignalBlock block;
  leave();
  for (int signal = 1; signal < NSIG; ++signal) {
    // An action that the host has installed in the meantime stays.
    struct sigaction current{};
    if (sigaction(signal, nullptr, &current) == 0 && current.sa_sigaction == on_signal)
      sigaction(signal, &earlier_[signal], nullptr);
  }
  sigaltstack(&earlier_stack_, nullptr);
  active = nullptr;
}

void Takeover::enter() {
  if (setup_.input != InputMode::ignore) wait_for_foreground(setup_.terminal);
  const SignalBlock block;
  tcgetattr(setup_.terminal, &found_);
  termios changed = found_;
  changed.c_lflag &= ~ECHO;
  if (setup_.input != InputMode::ignore) {
    changed.c_lflag = (changed.c_lflag & ~(ICANON | IEXTEN)) | NOFLSH;
    if (setup_.input == InputMode::read) changed.c_iflag &= ~(IXON | ICRNL);
    changed.c_cc[VMIN] = 1;
    changed.c_cc[VTIME] = 0;
  }
  tcsetattr(setup_.terminal, TCSANOW, &changed);
  entered_ = true;
  entered_at_ = seconds_now();
  send(setup_.enter);
  unanswered = setup_.input == InputMode::read && send(attributes_query) ? 1 : 0;
}

void Takeover::leave(bool is_signaled) {
  const SignalBlock block;
  if (!entered_.exchange(false)) return;
  if (!send(setup_.leave)) {
    // The way out is blocked by frames that no longer matter.
    tcflush(setup_.terminal, TCOFLUSH);
    tcflow(setup_.terminal, TCOON);
    send(setup_.leave);
  }
  if (setup_.input == InputMode::read) drain_replies(is_signaled);
  for (const std::string& name : setup_.shared_memory) shm_unlink(name.c_str());
  tcsetattr(setup_.terminal, TCSANOW, &found_);
}

bool Takeover::send(std::string_view bytes) const {
  // Last words may be long, and are worth waiting for over a slow link for as long as it moves.
  const double patience = bytes.size() > 256 ? 2 : 0.3;
  double deadline = seconds_now() + patience;
  while (!bytes.empty()) {
    const ssize_t written = ::write(setup_.terminal, bytes.data(), bytes.size());
    if (written <= 0 && (errno != EAGAIN || seconds_now() > deadline || !await(setup_.terminal, POLLOUT, deadline)))
      return false;
    if (written > 0) deadline = seconds_now() + patience;
    bytes.remove_prefix(std::max<ssize_t>(written, 0));
  }
  return true;
}

void Takeover::drain_replies(bool is_signaled) {
  // Mouse reports that are still on their way come before the reply to one last query. A cursor report marks that
  // reply as the last, even if the terminal or tcflush has dropped an earlier query.
  const bool expects_cursor_report = has_answered && send("\x1b[6n") && send(attributes_query);
  if (expects_cursor_report) ++unanswered;
  double deadline = has_answered ? seconds_now() + setup_.reply_timeout : entered_at_ + setup_.first_reply_timeout;
  // A terminal that may be silent must not delay Ctrl+C for the whole of a long timeout.
  constexpr double max_signal_delay = 2;
  if (is_signaled && !has_answered) deadline = std::min(deadline, seconds_now() + max_signal_delay);
  bool has_cursor_report = false;
  char introducer = 0;  // The byte before the current run of parameter bytes.
  for (char byte = 0;
       unanswered > 0 && await(setup_.terminal, POLLIN, deadline) && read(setup_.terminal, &byte, 1) == 1;) {
    if (byte == ';' || (byte >= '0' && byte <= '9')) continue;
    has_cursor_report |= expects_cursor_report && introducer == '[' && byte == 'R';
    if (introducer == '?' && byte == 'c') unanswered = has_cursor_report ? 0 : unanswered - 1;
    introducer = byte;
  }
}

/// Does what the signal would have done without us.
void Takeover::pass_on(int signal, siginfo_t* details, void* context) {
  const struct sigaction& earlier = earlier_[signal];
  if (earlier.sa_handler == SIG_IGN) return;
  if (earlier.sa_handler != SIG_DFL) {
    (earlier.sa_flags & SA_SIGINFO) != 0 ? earlier.sa_sigaction(signal, details, context) : earlier.sa_handler(signal);
    return;
  }
  struct sigaction own{};
  sigaction(signal, &earlier, &own);
  sigset_t only;
  sigemptyset(&only);
  sigaddset(&only, signal);
  raise(signal);
  pthread_sigmask(SIG_UNBLOCK, &only, nullptr);
  pthread_sigmask(SIG_BLOCK, &only, nullptr);
  sigaction(signal, &own, nullptr);
}

void Takeover::on_signal(int signal, siginfo_t* details, void* context) {
  Takeover* const self = active;
  if (!self) return;
  // Only the owner writes frames, so only there can a handler be sure that none follows the restoring bytes.
  if (!is_crash(signal) && pthread_equal(pthread_self(), self->owner_) == 0) {
    pthread_kill(self->owner_, signal);
    return;
  }
  const int error = errno;
  const bool leaves = signal != SIGWINCH && self->entered_;
  if (leaves) self->leave(true);
  self->pass_on(signal, details, context);
  if (leaves && !is_crash(signal)) self->enter();
  (signal == SIGWINCH ? self->resized : self->resumed) = true;
  std::ignore = ::write(self->setup_.wake, "", 1);
  errno = error;
}

}  // namespace diorama
