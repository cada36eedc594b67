#include <poll.h>
#include <sys/ioctl.h>

#include <diorama/base/text.hpp>
#include <diorama/terminal/probe.hpp>
#include <format>
#include <sstream>

#include "base/program.hpp"
#include "terminal/device.hpp"
#include "terminal/graphics/kitty.hpp"
#include "terminal/replies.hpp"
#include "terminal/signal_block.hpp"
#include "terminal/takeover.hpp"

namespace diorama {
namespace {

/// Replies from the outer terminal would race those of tmux, so tmux is asked what it has found out.
void ask_tmux(Replies& replies) {
  std::istringstream fields(first_line_of(
      "tmux display-message -p '#{client_termname}|#{client_termfeatures}|#{allow-passthrough}|#{client_termtype}'"));
  std::string term, features, passthrough;
  if (!std::getline(fields, term, '|') || !std::getline(fields, features, '|') ||
      !std::getline(fields, passthrough, '|'))
    return;
  replies.outer = {term, features.contains("RGB"), features.contains("sixel"),
                   passthrough != "0" && passthrough != "off"};
  replies.name.clear();
  std::getline(fields, replies.name);
}

/// Half a line is seen only outside canonical mode.
bool has_typeahead(int terminal) {
  termios found{};
  tcgetattr(terminal, &found);
  termios raw = found;
  raw.c_lflag &= ~ICANON;
  int count = 0;
  tcsetattr(terminal, TCSANOW, &raw);
  ioctl(terminal, FIONREAD, &count);
  tcsetattr(terminal, TCSANOW, &found);
  return count > 0;
}

/// Erases the queries from a terminal that printed some of them.
void erase_echo(int terminal, const Replies& replies) {
  if (replies.cursors.size() != 2 || replies.cursors[0] == replies.cursors[1]) return;
  dprintf(terminal, "\x1b[%dG\x1b[K", replies.cursors[0].x);
}

enum class QuerySet { csi_only, all };

/// Sends the queries and reads up to the DA1 reply. Returns the round-trip time; unset on a timeout.
std::optional<Seconds> run_queries(const Device& device, QuerySet query_set, Replies& replies) {
  const int terminal = device.terminal.get();
  const Seconds timeout = get_reply_timeout();
  // Signals stay blocked from the creation of the shared memory until the handlers that unlink it are installed.
  std::optional<SignalBlock> block(std::in_place);
  // A multiplexer takes kitty's query for a title.
  std::optional<std::string> shared_name;
  if (query_set == QuerySet::all && !is_multiplexed(environment_variable) && environment_variable("TMUX").empty())
    shared_name = kitty::share(std::string(3, '\0')).value_or("");
  // With autowrap off, a terminal that prints the queries keeps them on one line, between two cursor reports.
  const std::string queries = std::format("\x1b[6n\x1b[?7l{}{}\x1b[6n\x1b[?7h", get_csi_queries(),
                                          query_set == QuerySet::all ? make_string_queries(shared_name) : "");
  const auto start = std::chrono::steady_clock::now();
  const auto get_elapsed_time = [&] { return Seconds(std::chrono::steady_clock::now() - start); };
  Takeover takeover({.terminal = terminal,
                     .wake = device.waker.get(),
                     .input = InputMode::read,
                     .enter = queries,
                     .first_reply_timeout = timeout.count(),
                     .shared_memory = kitty::shared_names()});
  block.reset();
  std::string held;
  while (!replies.complete && get_elapsed_time() < timeout) {
    pollfd watch{terminal, POLLIN, 0};
    if (poll(&watch, 1, 1 + std::max(static_cast<int>((timeout - get_elapsed_time()).count() * 1000), 0)) <= 0)
      continue;
    std::array<char, 4096> bytes;
    const ssize_t count = read(terminal, bytes.data(), bytes.size());
    if (count == 0 || (count < 0 && errno != EAGAIN)) break;
    replies.read(held.append(bytes.data(), std::max<ssize_t>(count, 0)));
  }
  takeover.unanswered = 0;
  replies.typed += held;
  erase_echo(terminal, replies);
  return replies.complete ? std::optional(get_elapsed_time()) : std::nullopt;
}

/// Sends all queries in one round trip, unless the terminal may be GNU screen: then a first round trip identifies it.
std::optional<Seconds> query_terminal(const Device& device, Replies& replies) {
  // tmux uses the TERM of GNU screen too, and SSH forwards neither TMUX nor STY.
  if (!environment_variable("STY").empty() ||
      (environment_variable("TERM").starts_with("screen") && environment_variable("TMUX").empty())) {
    const auto round_trip = run_queries(device, QuerySet::csi_only, replies);
    if (!round_trip || is_gnu_screen(environment_variable, replies)) return round_trip;
    replies = {.typed = std::move(replies.typed)};
  }
  return run_queries(device, QuerySet::all, replies);
}

/// Puts keys that were typed during the probe back for the shell, where the system allows that.
void give_back(int terminal, std::string_view typed) {
  for (const char byte : typed) ioctl(terminal, TIOCSTI, &byte);
}

}  // namespace

Probe probe_terminal(Keys keys) {
  const std::string_view term = environment_variable("TERM");
  Replies replies;
  std::optional<Seconds> round_trip;
  // The Linux console has nothing to tell, and a query can hang it.
  const bool can_ask = term != "dumb" && term != "linux" && isatty(STDOUT_FILENO) != 0;
  if (const auto device = can_ask ? open_device() : fail({})) {
    const int terminal = device->terminal.get();
    const pid_t foreground = tcgetpgrp(terminal);
    if ((foreground < 0 || foreground == getpgrp()) && (keys == Keys::ours || !has_typeahead(terminal)))
      round_trip = query_terminal(*device, replies);
    if (keys == Keys::shells) give_back(terminal, std::exchange(replies.typed, {}));
    if (!environment_variable("TMUX").empty() && !is_gnu_screen(environment_variable, replies)) ask_tmux(replies);
  }

  const Window window = window_of(STDOUT_FILENO);
  if (replies.cell == Size{} && replies.text_area == Size{}) replies.cell = window.cell_pixels.value_or(Size{});
  Probe probe{capabilities_from(environment_variable, replies, window.size), round_trip, printable(replies.name),
              replies.typed};
  // An id that was used again would take an earlier picture out of the scrollback.
  const auto process = static_cast<std::uint32_t>(getpid());
  probe.capabilities.graphics.kitty_id = (1 + process % 255) | (process / 255 % 256) << 24;
  return probe;
}

}  // namespace diorama
