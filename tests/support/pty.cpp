#include "support/pty.hpp"

#include <fcntl.h>
#include <poll.h>
#include <pty.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <fstream>
#include <iterator>
#include <stdexcept>
#include <tuple>
#include <utility>

namespace diorama::test {
namespace {

using Clock = std::chrono::steady_clock;
constexpr std::chrono::seconds patience{30};

bool readable(int descriptor, int milliseconds) {
  pollfd watch{descriptor, POLLIN, 0};
  return poll(&watch, 1, milliseconds) > 0;
}

winsize window_for(Size size) {
  return {static_cast<unsigned short>(size.height), static_cast<unsigned short>(size.width), 0, 0};
}

std::vector<char*> pointers_to(const std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1);
  for (std::size_t i = 0; i < strings.size(); ++i) pointers[i] = const_cast<char*>(strings[i].c_str());
  return pointers;
}

/// Stands in for a shell, without which a job cannot be stopped. It reports the job's pid, then each status.
[[noreturn]] void be_shell(int terminal, int reports, char* const* command, char* const* environment) {
  setsid();
  ioctl(terminal, TIOCSCTTY, 0);
  std::signal(SIGTTOU, SIG_IGN);
  const pid_t job = fork();
  if (job == 0) {
    setpgid(0, 0);
    tcsetpgrp(terminal, getpid());
    for (int number = 1; number < NSIG; ++number) std::signal(number, SIG_DFL);
    const rlimit no_core{};
    setrlimit(RLIMIT_CORE, &no_core);
    for (int stream = 0; stream < 3; ++stream) dup2(terminal, stream);
    execve(command[0], command, environment);
    _exit(127);
  }
  int report = job;
  while (write(reports, &report, sizeof report) > 0 && waitpid(job, &report, WUNTRACED) == job) {
  }
  for (;;) pause();
}

std::string contents_of(std::FILE* file) {
  std::string text;
  std::array<char, 4096> bytes{};
  while (const std::size_t count = std::fread(bytes.data(), 1, bytes.size(), file)) text.append(bytes.data(), count);
  return text;
}

std::vector<std::string> status_of(pid_t process) {
  std::ifstream stat("/proc/" + std::to_string(process) + "/stat");
  return {std::istream_iterator<std::string>(stat), {}};
}

}  // namespace

Pty::Pty(const std::vector<std::string>& command, Size size, const std::vector<std::string>& variables) : screen(size) {
  const winsize window = window_for(size);
  std::array<int, 2> reports{};
  if (openpty(&master_, &slave_, nullptr, nullptr, &window) != 0 || pipe2(reports.data(), O_CLOEXEC) != 0) {
    throw std::runtime_error("cannot open a pseudo-terminal");
  }
  fcntl(master_, F_SETFD, FD_CLOEXEC);
  tcgetattr(slave_, &found_);
  std::vector<std::string> environment = variables;  // The first of a name wins.
  environment.insert(environment.end(), {"TERM=xterm-256color", "COLORTERM=truecolor", "LANG=C.UTF-8",
                                         "PATH=/usr/bin:/bin", "ASAN_OPTIONS=handle_segv=0"});
  const auto arguments = pointers_to(command), settings = pointers_to(environment);
  shell_ = fork();
  if (shell_ == 0) be_shell(slave_, reports[1], arguments.data(), settings.data());
  close(reports[1]);
  reports_ = reports[0];
  if (read(reports_, &job_, sizeof job_) <= 0) throw std::runtime_error("cannot start the program");
}

Pty::~Pty() {
  if (job_ > 0) kill(-job_, SIGKILL);
  kill(shell_, SIGKILL);
  waitpid(shell_, nullptr, 0);
  for (const int descriptor : {master_, slave_, reports_}) close(descriptor);
}

void Pty::type(std::string_view keys) const { std::ignore = write(master_, keys.data(), keys.size()); }

void Pty::resize(Size size) {
  screen.resize(size);
  const winsize window = window_for(size);
  ioctl(master_, TIOCSWINSZ, &window);
}

void Pty::signal(int number) const {
  if (job_ > 0) kill(job_, number);
}

bool Pty::pump(int milliseconds) {
  if (answers && !held_replies_.empty()) type(std::exchange(first_replies, {}) + std::exchange(held_replies_, {}));
  if (!readable(master_, milliseconds)) return false;
  std::array<char, 1 << 16> bytes;
  const std::string_view got(bytes.data(), std::max<ssize_t>(read(master_, bytes.data(), bytes.size()), 0));
  output += got;
  held_replies_ += screen.feed(got);
  return !got.empty();
}

bool Pty::wait_until(const std::function<bool()>& condition) {
  for (const auto deadline = Clock::now() + patience; Clock::now() < deadline; pump(10)) {
    if (condition()) return true;
  }
  return false;
}

bool Pty::wait_for(std::string_view text) {
  return wait_until([&] { return screen.text().contains(text); });
}

bool Pty::wait_for_quiet() {
  // A busy machine can hold the program up, so quiet also means that it is not waiting for a processor.
  return wait_until([&] {
    if (pump(300)) return false;
    const std::vector<std::string> fields = status_of(job_);
    return (fields.size() < 3 || fields[2] != "R") && !pump(0);
  });
}

int Pty::wait_for_status(bool reading) {
  const bool reported = reading ? wait_until([&] { return readable(reports_, 0); }) : readable(reports_, 30'000);
  int status = -1;
  if (!reported || read(reports_, &status, sizeof status) <= 0) return -1;
  if (!WIFSTOPPED(status)) job_ = 0;
  while (pump(20)) {
  }
  return status;
}

bool Pty::is_restored() {
  termios now{};
  tcgetattr(slave_, &now);
  // Input that is short of a line shows only outside canonical mode.
  termios raw = now;
  raw.c_lflag &= ~ICANON;
  tcsetattr(slave_, TCSANOW, &raw);
  const bool leftovers = readable(slave_, 0);
  tcsetattr(slave_, TCSANOW, &now);
  return !leftovers && screen.modes() == Screen::Modes{} && screen.has_plain_pen() && now.c_lflag == found_.c_lflag &&
         now.c_iflag == found_.c_iflag && now.c_oflag == found_.c_oflag && (fcntl(slave_, F_GETFL) & O_NONBLOCK) == 0;
}

long Pty::cpu_ticks() const {
  const std::vector<std::string> fields = status_of(job_);
  return std::stol(fields.at(13)) + std::stol(fields.at(14));
}

long Pty::resident_bytes() const { return std::stol(status_of(job_).at(23)) * sysconf(_SC_PAGESIZE); }

Outcome run_shell(const std::string& line) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> errors(std::tmpfile(), std::fclose);
  const std::string whole = "{ " + line + "; } 2>/dev/fd/" + std::to_string(fileno(errors.get()));
  std::FILE* const pipe = popen(whole.c_str(), "r");
  const std::string out = contents_of(pipe);
  const int status = pclose(pipe);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, out, contents_of(errors.get())};
}

}  // namespace diorama::test
