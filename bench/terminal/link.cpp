#include "link.hpp"

#include <poll.h>
#include <pty.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <deque>
#include <format>
#include <sstream>

#include "support/screen.hpp"

namespace bench {

using namespace diorama;

namespace {

constexpr Size window{grid.width, grid.height + 1};
constexpr double turning_seconds = 4, all_seconds = 7;

/// One direction of a link.
class Wire {
 public:
  Wire(double bytes_per_second, double delay) : speed_(bytes_per_second), delay_(delay) {}

  void send(std::string_view bytes, double now) {
    constexpr std::size_t packet = 256;
    for (std::size_t i = 0; i < bytes.size(); i += packet) {
      std::string part(bytes.substr(i, packet));
      free_at_ = std::max(free_at_, now) + static_cast<double>(part.size()) / speed_;
      packets_.emplace_back(free_at_ + delay_, std::move(part));
    }
  }

  std::string receive(double now) {
    std::string bytes;
    for (; !packets_.empty() && packets_.front().first <= now; packets_.pop_front()) bytes += packets_.front().second;
    return bytes;
  }

 private:
  double speed_, delay_, free_at_ = 0;
  std::deque<std::pair<double, std::string>> packets_;
};

struct Shown {
  double time;
  int frame, keys;
  Frame cells;
};

struct Session {
  std::vector<Shown> frames;
  std::vector<double> key_times;
};

Session watch(int terminal, double bytes_per_second, double round_trip) {
  Wire down(bytes_per_second, round_trip / 2), up(bytes_per_second, round_trip / 2);
  test::Screen screen(window);
  Session session;
  SteadyClock clock;
  pollfd ready{terminal, POLLIN, 0};
  poll(&ready, 1, -1);
  const Seconds start = clock.now();
  std::string arrived;
  for (double now = 0, next_key = 1; now < all_seconds; now = (clock.now() - start).count()) {
    std::array<char, 1 << 16> bytes;
    if (poll(&ready, 1, 1) > 0)
      down.send(
          {bytes.data(), static_cast<std::size_t>(std::max<ssize_t>(read(terminal, bytes.data(), bytes.size()), 0))},
          now);
    if (now >= next_key) {
      up.send(now < turning_seconds ? "x" : " ", now);
      session.key_times.push_back(now);
      next_key += 0.27 + 0.031 * static_cast<double>(session.key_times.size() % 5);
    }
    arrived += down.receive(now);
    // Each frame, and the start, ends with a query.
    for (std::size_t end = 0; (end = arrived.find("\x1b[c")) != std::string::npos; arrived.erase(0, end + 3)) {
      up.send(screen.feed(arrived.substr(0, end + 3)), now);
      Shown shown{now, 0, 0, Frame(grid)};
      if (!(std::istringstream(screen.line(grid.height)) >> shown.frame >> shown.keys)) continue;
      const bool is_judged = session.frames.size() % 8 == 0 && now > 1 && now < turning_seconds;
      for (int i = 0; is_judged && i < grid.width * grid.height; ++i)
        shown.cells.set({i % grid.width, i / grid.width}, screen.cell({i % grid.width, i / grid.width}));
      if (!is_judged) shown.cells.reset({});
      session.frames.push_back(std::move(shown));
    }
    const std::string replies = up.receive(now);
    std::ignore = write(terminal, replies.data(), replies.size());
  }
  return session;
}

}  // namespace

void play(Subject& subject) {
  const auto terminal = open_terminal({.capabilities = Capabilities{}}).value();
  int frame = 0, keys = 0;
  bool turns = true;
  Camera camera;
  const Hooks hooks{.resize = [](Size) {},
                    .event =
                        [&](const Event& event) {
                          ++keys;
                          turns &= event != Event{KeyEvent{U' '}};
                          frame += turns ? 0 : 8;
                          return Response::redraw;
                        },
                    .tick =
                        [&](Tick) {
                          camera = subject.camera_at(frame += turns ? 1 : 0);
                          return turns ? Motion::moving : Motion::at_rest;
                        },
                    .overlay =
                        [&](Frame& cells) {
                          cells.add_rows(1);
                          cells.draw_text({0, grid.height}, std::format("{} {}", frame, keys));
                        }};
  Renderer renderer;
  TerminalSink sink(*terminal);
  SteadyClock clock;
  if (!Loop{renderer, *terminal, sink, clock}.run(subject.scene, camera, subject.options, hooks)) std::abort();
}

LinkFigures time_link(const std::string& program, const std::string& file, Subject& subject, double bytes_per_second,
                      double round_trip) {
  const winsize size{window.height, window.width, 0, 0};
  int terminal = -1;
  const pid_t player = forkpty(&terminal, nullptr, nullptr, &size);
  if (player == 0) _exit(execl(program.c_str(), program.c_str(), "--play", file.c_str(), nullptr));
  const Session session = watch(terminal, bytes_per_second, round_trip);
  kill(player, SIGKILL);
  waitpid(player, nullptr, 0);
  close(terminal);

  LinkFigures figures;
  double error = 0, exact_error = 0;
  for (const Shown& shown : session.frames) {
    if (shown.time > 1 && shown.time < turning_seconds) figures.fps += 1 / (turning_seconds - 1);
    if (shown.cells.size() != grid) continue;
    const Image truth = subject.truth(shown.frame);
    error += squared_error(shown.cells, truth);
    exact_error += squared_error(subject.moving(shown.frame, true).frame(), truth);
  }
  figures.loss_db = decibels(exact_error) - decibels(error);
  for (int key = 0; key + 1 < std::ssize(session.key_times); ++key) {
    const auto shown = std::ranges::find_if(session.frames, [&](const Shown& frame) { return frame.keys > key; });
    const double typed = session.key_times[key];
    double& worst = typed < turning_seconds ? figures.key_ms : figures.resting_key_ms;
    worst = std::max(worst, 1000 * ((shown != session.frames.end() ? shown->time : all_seconds) - typed));
  }
  return figures;
}

}  // namespace bench
