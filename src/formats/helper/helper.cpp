#include "formats/helper/helper.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <chrono>
#include <csignal>
#include <cstring>

#include "formats/helper/file_server.hpp"
#include "formats/helper/protocol.hpp"
#include "formats/readers.hpp"

namespace diorama::formats {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

fs::path find_helper(const LoadOptions& options) {
  if (!options.helper.empty()) return options.helper;
  std::error_code error;
  const fs::path directory = fs::read_symlink("/proc/self/exe", error).parent_path();
  for (fs::path candidate : {directory / DIORAMA_HELPER_NAME, directory / DIORAMA_HELPER_FROM_BIN / DIORAMA_HELPER_NAME,
                             fs::path(DIORAMA_HELPER_INSTALLED) / DIORAMA_HELPER_NAME}) {
    if (candidate.is_absolute() && fs::exists(candidate, error)) return candidate;
  }
  throw_load_error(ErrorKind::io, "reading it needs {}, which is not beside this program or in {}", DIORAMA_HELPER_NAME,
                   (directory / DIORAMA_HELPER_FROM_BIN).lexically_normal().string());
}

std::array<Descriptor, 2> make_socket_pair() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw_load_error(ErrorKind::io, "{}", system_cause());
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

/// A running helper, which never outlives this. It talks through a socket, since writing to a pipe can raise a signal.
class Child {
 public:
  Child(const fs::path& program, std::vector<std::string> arguments) {
    auto [near_end, far_end] = make_socket_pair();
    auto [file_near_end, file_far_end] = make_socket_pair();
    socket_ = std::move(near_end);
    file_socket_ = std::move(file_near_end);
    arguments.insert(arguments.begin(), program);
    std::vector<char*> argv(arguments.size() + 1);
    std::ranges::transform(arguments, argv.begin(), [](std::string& argument) { return argument.data(); });

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, far_end.get(), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, far_end.get(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, file_far_end.get(), helper::file_socket);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    const int error = posix_spawn(&id_, program.c_str(), &actions, nullptr, argv.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0)
      throw_load_error(ErrorKind::io, "{} did not start: {}", program.string(), std::generic_category().message(error));
  }
  Child(const Child&) = delete;

  ~Child() {
    if (id_ == 0) return;
    kill(id_, SIGKILL);
    wait();
  }

  Descriptor take_file_socket() { return std::move(file_socket_); }

  /// Sends the request and gathers the reply. None if the deadline passes first.
  std::optional<std::string> exchange(std::string_view request, Clock::time_point deadline, Reading& reading,
                                      FileServer& files) {
    std::string reply;
    std::vector<char> buffer(1 << 18);
    while (true) {
      if (request.empty()) shutdown(socket_.get(), SHUT_WR);
      const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()).count();
      if (left <= 0) return std::nullopt;
      std::array ready{pollfd{socket_.get(), static_cast<short>(POLLIN | (request.empty() ? 0 : POLLOUT)), 0},
                       files.get_poll_request()};
      if (poll(ready.data(), ready.size(), static_cast<int>(std::min<std::int64_t>(left, 60'000))) <= 0) continue;
      if (ready[1].revents != 0) files.transfer_data();
      if (ready[0].revents == 0) continue;
      if (ready[0].revents == POLLOUT) {
        const ssize_t sent = send(socket_.get(), request.data(), request.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
        request.remove_prefix(sent >= 0 ? sent : errno == EAGAIN ? 0 : request.size());
        continue;
      }
      const ssize_t count = uninterrupted([&] { return recv(socket_.get(), buffer.data(), buffer.size(), 0); });
      if (count <= 0) return reply;
      reading.spend_bytes(count);
      reply.append(buffer.data(), count);
    }
  }

  int wait() {
    int status = 0;
    uninterrupted([&] { return waitpid(id_, &status, 0); });
    id_ = 0;
    return status;
  }

 private:
  Descriptor socket_, file_socket_;
  pid_t id_ = 0;
};

}  // namespace

std::string run_helper(Reading& reading, std::vector<std::string> arguments, std::string_view request) {
  const std::string decoder = arguments[0] == "scene" ? "assimp" : "the " + arguments[0] + " decoder";
  const double seconds = reading.options.helper_seconds + static_cast<double>(request.size() >> 20);
  Child child(find_helper(reading.options), std::move(arguments));
  const auto allowed =
      std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(std::min(seconds, 1e6)));
  FileServer files(reading, child.take_file_socket());
  auto reply = child.exchange(request, Clock::now() + allowed, reading, files);
  if (!reply) throw_load_error(ErrorKind::limit, "{} was stopped at its limit of {} seconds", decoder, seconds);
  const int status = child.wait();
  const std::string& denial = files.get_denial();
  if (!denial.empty()) reading.warn("{}", denial);
  if (WIFSIGNALED(status)) throw_parse_error("{} crashed while reading it ({})", decoder, strsignal(WTERMSIG(status)));
  if (WEXITSTATUS(status) == 1 && !reply->empty())
    throw_parse_error("{}{}{}", reply->substr(0, 500), denial.empty() ? "" : "; ", denial);
  if (WEXITSTATUS(status) != 0)
    throw_load_error(ErrorKind::io, "{} ended with status {}", DIORAMA_HELPER_NAME, WEXITSTATUS(status));
  return *std::move(reply);
}

void read_with_assimp(Reading& reading) {
  const std::string reply =
      run_helper(reading, {"scene", reading.path.filename(), reading.model.format}, reading.source.text());
  std::string_view frames = reply;
  const std::string_view up_axis = helper::take_frame(frames);
  reading.model.up = up_axis == "x" ? axis::x : up_axis == "z" ? axis::z : axis::y;
  if (helper::take_frame(frames) == "m") reading.model.unit = "m";
  read_gltf_from(Source(helper::take_frame(frames)), reading);
}

}  // namespace diorama::formats
