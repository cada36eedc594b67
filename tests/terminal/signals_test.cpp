#include <pty.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "base/descriptor.hpp"
#include "support/drawing.hpp"
#include "terminal/takeover.hpp"

namespace diorama::test {
namespace {

volatile std::sig_atomic_t handled_signal_count = 0;

void count_signal(int /*signal*/) { handled_signal_count = handled_signal_count + 1; }

sighandler_t get_handler(int signal) {
  struct sigaction action{};
  sigaction(signal, nullptr, &action);
  return action.sa_handler;
}

class TakeoverSignals : public testing::Test {
 protected:
  void SetUp() override {
    int master = -1, slave = -1;
    ASSERT_EQ(openpty(&master, &slave, nullptr, nullptr, nullptr), 0);
    master_ = Descriptor(master);
    slave_ = Descriptor(slave);
  }

  Takeover::Setup make_setup() const {
    return {.terminal = slave_.get(), .wake = -1, .input = InputMode::ignore, .first_reply_timeout = 0};
  }

  bool is_echo_enabled() const {
    termios modes{};
    tcgetattr(slave_.get(), &modes);
    return (modes.c_lflag & ECHO) != 0;
  }

 private:
  Descriptor master_, slave_;
};

TEST_F(TakeoverSignals, EveryCatchableFatalSignalRestoresTheTerminal) {
  // From signal(7): those whose default action is Term or Core.
  for (const int signal : {SIGABRT, SIGALRM, SIGBUS,  SIGFPE,    SIGHUP,  SIGILL,    SIGINT,   SIGIO,
                           SIGPIPE, SIGPROF, SIGPWR,  SIGQUIT,   SIGSEGV, SIGSTKFLT, SIGSYS,   SIGTERM,
                           SIGTRAP, SIGUSR1, SIGUSR2, SIGVTALRM, SIGXCPU, SIGXFSZ,   SIGRTMIN, SIGRTMAX}) {
    const pid_t child = fork();
    if (child == 0) {
      prctl(PR_SET_DUMPABLE, 0);
      std::signal(signal, SIG_DFL);
      const Takeover takeover(make_setup());
      if (!is_echo_enabled()) raise(signal);
      _exit(1);
    }
    int status = 0;
    ASSERT_EQ(waitpid(child, &status, 0), child);
    EXPECT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == signal) << signal;
    ASSERT_TRUE(is_echo_enabled()) << signal;
  }
}

TEST_F(TakeoverSignals, TheHostKeepsTheSignalsThatItHandlesOrIgnores) {
  std::signal(SIGALRM, count_signal);
  std::signal(SIGUSR1, SIG_IGN);
  std::signal(SIGPROF, SIG_DFL);
  {
    const Takeover takeover(make_setup());
    EXPECT_EQ(get_handler(SIGALRM), count_signal);
    EXPECT_EQ(get_handler(SIGUSR1), SIG_IGN);
    raise(SIGALRM);
    EXPECT_EQ(handled_signal_count, 1);
    EXPECT_FALSE(takeover.resumed);
    std::signal(SIGUSR2, count_signal);
  }
  EXPECT_EQ(get_handler(SIGUSR2), count_signal) << "installed after the takeover";
  EXPECT_EQ(get_handler(SIGPROF), SIG_DFL);
  for (const int signal : {SIGALRM, SIGUSR1, SIGUSR2}) std::signal(signal, SIG_DFL);
}

}  // namespace
}  // namespace diorama::test
