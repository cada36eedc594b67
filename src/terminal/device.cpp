#include "terminal/device.hpp"

#include <fcntl.h>
#include <sys/ioctl.h>

#include <format>

#include "terminal/replies.hpp"
#include "terminal/takeover.hpp"

namespace diorama {

std::unexpected<Error> terminal_failure(std::string_view action) {
  return fail(ErrorKind::terminal_failed, std::format("cannot {} the terminal: {}", action, system_cause()));
}

bool is_ssh_session() {
  return !environment_variable("SSH_CONNECTION").empty() || !environment_variable("SSH_CLIENT").empty() ||
         !environment_variable("SSH_TTY").empty();
}

Seconds get_reply_timeout() { return Seconds(is_ssh_session() ? 10 : 2); }

Result<Device> open_device() {
  if (Takeover::exists()) return fail(ErrorKind::terminal_failed, "the terminal is taken over already");
  // Opened anew, so that the shell's own descriptors go on blocking.
  constexpr int flags = O_RDWR | O_NONBLOCK | O_NOCTTY | O_CLOEXEC;
  Descriptor terminal(open("/dev/tty", flags));
  if (const char* name = terminal ? nullptr : ttyname(STDOUT_FILENO)) terminal = Descriptor(open(name, flags));
  if (!terminal) return terminal_failure("open");
  std::array<int, 2> wake{};
  if (pipe2(wake.data(), O_NONBLOCK | O_CLOEXEC) != 0) return terminal_failure("watch");
  return Device{std::move(terminal), Descriptor(wake[0]), Descriptor(wake[1])};
}

Window window_of(int descriptor) {
  winsize reported{};
  if (ioctl(descriptor, TIOCGWINSZ, &reported) != 0 || reported.ws_col == 0 || reported.ws_row == 0) return {};
  Capabilities cell;
  cell.set_cell_pixels(Vec2(reported.ws_xpixel, reported.ws_ypixel) / Vec2(reported.ws_col, reported.ws_row));
  return {{reported.ws_col, reported.ws_row}, cell.cell_aspect, cell.cell_pixels};
}

}  // namespace diorama
