#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <diorama/terminal/terminal.hpp>
#include <utility>

#include "terminal/device.hpp"
#include "terminal/graphics/kitty.hpp"
#include "terminal/input.hpp"
#include "terminal/link.hpp"
#include "terminal/room.hpp"
#include "terminal/signal_block.hpp"
#include "terminal/takeover.hpp"

namespace diorama {
namespace {

using Time = std::chrono::time_point<std::chrono::steady_clock, Seconds>;

Time now() { return std::chrono::steady_clock::now(); }

InputMode get_input_mode(const TerminalOptions& options) {
  if (!options.rows_in_place || options.keys_in_place) return InputMode::read;
  return options.close_on_input ? InputMode::poll : InputMode::ignore;
}

Takeover::Setup setup_for(const Device& device, const TerminalOptions& options, const Graphics& graphics) {
  const std::optional<int> rows = options.rows_in_place;
  // A frame may be cut off anywhere. The ESC that starts `leave` ends any sequence, but an image needs a proper end.
  const std::string cut = graphics.kitty || graphics.sixel || graphics.iterm2 ? "\x1b\\" : "";
  const std::string tidy = "\x1b[?2026l\x1b[0m\x1b[?25h";
  Takeover::Setup setup{.terminal = device.terminal.get(),
                        .wake = device.waker.get(),
                        .input = get_input_mode(options),
                        .leave = cut,
                        .first_reply_timeout = is_ssh_session() ? get_reply_timeout().count() : 0.5,
                        .reply_timeout = get_reply_timeout().count()};
  if (graphics.kitty && (!rows || options.last_words)) setup.leave += kitty::erase(graphics);
  if (graphics.shared_memory) setup.shared_memory = kitty::shared_names();
  if (!rows) {
    setup.enter = "\x1b[?1049h\x1b[?25l\x1b[?1002h\x1b[?1006h\x1b[0m\x1b[H";
    // The erase is for terminals that have no alternate screen, such as GNU screen by default.
    setup.leave += tidy + "\x1b[?1006l\x1b[?1002l\x1b[H\x1b[J\x1b[?1049l";
  } else {
    setup.enter = "\x1b[?25l" + make_room(*rows);
    setup.leave += options.last_words ? erase_room(*rows) + tidy + *options.last_words : std::string(leave_room) + tidy;
  }
  return setup;
}

/// A real terminal. It never blocks on a write, and counts the frames that the terminal has yet to acknowledge, since
/// the queue of a slow link, such as SSH's, cannot be seen from here.
class Tty final : public Terminal {
 public:
  Tty(Device device, const TerminalOptions& options)
      : device_(std::move(device)),
        rows_in_place_(options.rows_in_place),
        reads_input_(get_input_mode(options) == InputMode::read),
        polls_input_(get_input_mode(options) == InputMode::poll),
        is_rate_limited_(polls_input_ && is_ssh_session()),
        capabilities_(options.capabilities ? *options.capabilities : Capabilities::from_environment()),
        window_(window_of(device_.terminal.get())),
        typed_(options.typed),
        takeover_(setup_for(device_, options, capabilities_.graphics)) {
    // Only a reply shows that shared memory has been read.
    capabilities_.graphics.shared_memory &= reads_input_;
    if (reads_input_) link_.sent(0, now().time_since_epoch());
  }

  Size size() const override { return window_.size; }

  Capabilities capabilities() const override {
    Capabilities current = capabilities_;
    if (window_.cell_aspect) current.cell_aspect = window_.cell_aspect;
    if (window_.cell_pixels && (!current.cell_pixels || resized_)) current.cell_pixels = window_.cell_pixels;
    return current;
  }

  std::string home() const override { return rows_in_place_ ? top_of_room(*rows_in_place_) : Terminal::home(); }
  std::optional<double> bytes_per_second() const override { return link_.bytes_per_second(); }

  Result<> write(std::string_view bytes) override {
    unsent_ += bytes;
    if (takeover_.has_answered) {
      unsent_ += attributes_query;
      query_ends_.push_back(unsent_.size());
      link_.sent(unsent_.size(), now().time_since_epoch());
    }
    // A reply can get lost. The wait for it allows for a link of 64 kbit/s.
    patience_ = now() + Seconds(takeover_.has_answered ? 1 + static_cast<double>(bytes.size()) / 8000 : 0);
    if (is_rate_limited_) patience_ += Seconds(static_cast<double>(bytes.size()) / unacknowledged_bytes_per_second);
    return send();
  }

  bool ready() const override {
    const bool has_capacity = !is_rate_limited_ && takeover_.unanswered < link_.frames_in_flight();
    return unsent_.empty() && (has_capacity || now() >= patience_);
  }

  bool waits() const override { return true; }

  Result<> wait(std::optional<Seconds> timeout, const std::stop_token& stop, std::vector<Event>& events) override {
    if (!typed_.empty()) {
      take(std::exchange(typed_, {}), events);
      return {};
    }
    const std::stop_callback wake_on_stop(stop, [this] { std::ignore = ::write(device_.waker.get(), "", 1); });
    const auto until = [&](Time deadline) { timeout = std::min(timeout.value_or(Seconds::max()), deadline - now()); };
    if (unsent_.empty() && !ready()) until(patience_);
    if (parser_.holds_escape()) until(last_read_ + escape_delay);

    const auto poll_events =
        static_cast<short>((reads_input_ || polls_input_ ? POLLIN : 0) | (unsent_.empty() ? 0 : POLLOUT));
    std::array<pollfd, 2> watched{{{device_.terminal.get(), poll_events, 0}, {device_.woken.get(), POLLIN, 0}}};
    const int milliseconds = timeout ? static_cast<int>(std::clamp(std::ceil(timeout->count() * 1000), 0.0, 1e9)) : -1;
    if (poll(watched.data(), watched.size(), milliseconds) < 0 && errno != EINTR) return terminal_failure("wait for");

    note_signals(events);
    if ((watched[0].revents & (POLLHUP | POLLERR | (polls_input_ ? POLLIN : 0))) != 0) {
      events.emplace_back(Closed{});
      return {};
    }
    if ((watched[0].revents & POLLIN) != 0) receive(events);
    if (parser_.holds_escape() && now() >= last_read_ + escape_delay) parser_.release_escape(events);
    return send();
  }

 private:
  static constexpr Seconds escape_delay{0.05};
  /// Without acknowledgements, only a fixed rate keeps frames from queueing in SSH's buffer. This is 1 Mbit/s.
  static constexpr double unacknowledged_bytes_per_second = 125'000;

  Result<> send() {
    if (unsent_.empty()) return {};
    const SignalBlock block;
    if (takeover_.resumed) return {};
    const ssize_t written = ::write(device_.terminal.get(), unsent_.data(), unsent_.size());
    if (written < 0 && errno != EAGAIN && errno != EINTR) return terminal_failure("write to");
    const std::size_t byte_count = std::max<ssize_t>(written, 0);
    unsent_.erase(0, byte_count);
    // A query gets a reply only once its last byte has been written.
    takeover_.unanswered +=
        static_cast<int>(std::erase_if(query_ends_, [&](std::size_t end) { return end <= byte_count; }));
    for (std::size_t& end : query_ends_) end -= byte_count;
    return {};
  }

  void receive(std::vector<Event>& events) {
    std::array<char, 4096> bytes;
    const ssize_t count = read(device_.terminal.get(), bytes.data(), bytes.size());
    if (count == 0 || (count < 0 && errno == EIO)) events.emplace_back(Closed{});
    if (count > 0) take({bytes.data(), static_cast<std::size_t>(count)}, events);
  }

  void take(std::string_view bytes, std::vector<Event>& events) {
    last_read_ = now();
    if (const int replies = parser_.feed(bytes, events); replies > 0) {
      link_.acknowledged(replies, last_read_.time_since_epoch());
      takeover_.has_answered = true;
      takeover_.unanswered = std::max(takeover_.unanswered - replies, 0);
    }
  }

  void note_signals(std::vector<Event>& events) {
    for (std::array<char, 64> bytes; read(device_.woken.get(), bytes.data(), bytes.size()) > 0;) {
    }
    const bool resumed = takeover_.resumed.exchange(false);
    if (!takeover_.resized.exchange(false) && !resumed) return;
    if (resumed) {
      unsent_.clear();
      query_ends_.clear();
      link_ = {};
      if (reads_input_) link_.sent(0, now().time_since_epoch());
    }
    resized_ = true;
    if (!rows_in_place_) unsent_ += "\x1b[0m\x1b[H";
    window_ = window_of(device_.terminal.get());
    events.emplace_back(ScreenLost{});
  }

  Device device_;
  std::optional<int> rows_in_place_;
  bool reads_input_, polls_input_, is_rate_limited_, resized_ = false;
  Capabilities capabilities_;
  Window window_;
  InputParser parser_;
  Link link_;
  std::string typed_, unsent_;
  std::vector<std::size_t> query_ends_;  ///< The offset in `unsent_` after each DA1 query.
  Time patience_{}, last_read_{};
  Takeover takeover_;
};

}  // namespace

Result<std::unique_ptr<Terminal>> open_terminal(const TerminalOptions& options) {
  auto device = open_device();
  if (!device) return fail(device.error());
  return std::make_unique<Tty>(std::move(*device), options);
}

}  // namespace diorama
