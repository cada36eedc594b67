#pragma once

#include <chrono>
#include <cstdio>
#include <diorama/base/error.hpp>
#include <diorama/terminal/capabilities.hpp>
#include <diorama/terminal/event.hpp>
#include <memory>
#include <stop_token>
#include <vector>

namespace diorama {

using Seconds = std::chrono::duration<double>;

/// Where a loop learns its size and gets its events, and where frames are written.
class Terminal {
 public:
  virtual ~Terminal() = default;

  virtual Size size() const = 0;
  virtual Capabilities capabilities() const = 0;

  /// The bytes that bring the cursor from anywhere to the top left.
  virtual std::string home() const { return "\x1b[H"; }

  /// How fast frames have lately got through, if that is known.
  virtual std::optional<double> bytes_per_second() const { return std::nullopt; }

  /// Sends the bytes of one frame, or keeps them until they can be sent.
  virtual Result<> write(std::string_view bytes) = 0;

  /// False while earlier frames are still on their way, so that another would only add to a queue.
  virtual bool ready() const { return true; }

  /// Appends the events that have come. If there are none it waits for one, but no longer than `timeout`, or until it
  /// becomes ready or a stop is requested. One that cannot wait returns at once; with no timeout, it reports Closed.
  virtual Result<> wait(std::optional<Seconds> timeout, const std::stop_token& stop, std::vector<Event>& events) = 0;

  /// Whether `wait` lets time pass. If not, a loop sleeps on its clock.
  virtual bool waits() const { return false; }
};

struct TerminalOptions {
  /// Unset: the whole of the alternate screen, with keys and the mouse. Set: this many rows from the cursor down,
  /// which stay in the scrollback.
  std::optional<int> rows_in_place{};
  /// Unset: Capabilities::from_environment().
  std::optional<Capabilities> capabilities{};
  /// Whether keys are read while in place.
  bool keys_in_place = false;
  /// If set, these bytes take the place of the rows in place when the terminal is given back, however that comes about.
  std::optional<std::string> last_words{};
  /// Keys that were read before, as by a probe. They come first.
  std::string typed{};
  /// In place and without `keys_in_place`: a key is reported as Closed and is not read, so that it stays for the shell.
  /// Frames are then not acknowledged, and over SSH they are limited to 1 Mbit/s.
  bool close_on_input = false;
};

/// Takes over the program's terminal, and leaves the cursor at the top left of what it took.
///
/// The terminal is given back as it was when the object is destroyed, at exit(), on a signal that ends the program,
/// and for the length of a Ctrl+Z. To that end it installs signal handlers. A handler that was there before is called,
/// with the terminal restored, for SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGXCPU, SIGTSTP and crashes. Any other
/// signal that the program handles or ignores is left alone, but for SIGWINCH, which is shared. Only one can exist at a
/// time, and the thread that opened it must be the one to use it.
Result<std::unique_ptr<Terminal>> open_terminal(const TerminalOptions& options = {});

/// The size of the terminal that a file descriptor leads to, and the shape of its cells if it reports that.
struct Window {
  Size size{80, 24};
  std::optional<float> cell_aspect{};
  std::optional<Size> cell_pixels{};
};
Window window_of(int descriptor);

/// Writes all of `bytes`, and flushes.
Result<> print(std::FILE* file, std::string_view bytes);

/// A stand-in for a terminal that writes to a pipe or a file, and has no events.
std::unique_ptr<Terminal> open_stream(std::FILE* file, Size size, const Capabilities& capabilities);

}  // namespace diorama
