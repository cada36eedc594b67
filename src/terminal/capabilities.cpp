#include <algorithm>
#include <cctype>
#include <charconv>
#include <climits>
#include <cstdlib>

#include "terminal/replies.hpp"

namespace diorama {
namespace {

using Version = std::array<int, 3>;
constexpr Version always{}, never{INT_MAX};

struct KnownTerminal {
  std::string_view name;      ///< The start of the name that it gives,
  std::string_view term;      ///< or else the start of TERM,
  std::string_view program;   ///< or all of TERM_PROGRAM. Empty matches nothing.
  Version sextants, octants;  ///< The first that draw them themselves, whatever the font.
  Version placeholders;       ///< Of kitty images.
  bool iterm2, repeats;
};

/// All of these have truecolor. A wrong guess upward is an unreadable screen, so a feature that is in doubt is left
/// out.
constexpr std::array<KnownTerminal, 11> known_terminals{{
    {"kitty", "xterm-kitty", "kitty", always, {0, 40}, {0, 28}, false, true},
    {"ghostty", "xterm-ghostty", "ghostty", always, {1, 1, 2}, always, false, true},
    {"foot", "foot", "foot", always, {1, 20}, never, false, true},
    {"WezTerm", "wezterm", "WezTerm", always, never, never, true, true},
    // Its DA2 reply has the version of the alacritty_terminal crate, which is 0.23 in Alacritty 0.13.2.
    {"alacritty", "alacritty", "alacritty", {0, 23}, never, never, false, true},
    // Only its WebGL renderer draws sextants, and no query identifies the renderer.
    {"xterm.js", "vscode", "vscode", never, never, never, true, true},
    {"iTerm2", "iterm2", "iTerm.app", never, never, never, true, false},
    {"XTerm", "xterm-direct", "XTerm", never, never, never, false, true},
    {"mlterm", "mlterm", "mlterm", never, never, never, false, false},
    {"VTE", "", "", {0, 60}, {0, 78}, never, false, true},
    {"Windows Terminal", "", "", never, never, never, false, false},
}};

/// Decodes major * 10000 + minor * 100 + patch.
Version unpack_version(int packed) { return {packed / 10000, packed / 100 % 100, packed % 100}; }

/// Parses "1.1.3" or the packed "7800", and ignores any suffix. All zero if `text` does not start with a number.
Version parse_version(std::string_view text) {
  Version version{};
  const bool is_dotted = text.contains('.');
  for (int& number : version) {
    text.remove_prefix(std::from_chars(text.data(), text.data() + text.size(), number).ptr - text.data());
    if (!text.starts_with('.')) break;
    text.remove_prefix(1);
  }
  return is_dotted ? version : unpack_version(version[0]);
}

/// The version in a name such as "kitty(0.40.1)", "ghostty 1.1.3" or "VTE(7800)".
Version parse_version_in_name(std::string_view name) {
  const std::size_t separator = name.find_first_of("( ");
  return separator == std::string_view::npos ? Version{} : parse_version(name.substr(separator + 1));
}

struct TerminalIdentity {
  const KnownTerminal* known = nullptr;
  Version version{};  ///< All zero if it is unknown.
};

const KnownTerminal* find_terminal_by_name(std::string_view name) {
  const auto* const known = std::ranges::find_if(
      known_terminals, [&](const KnownTerminal& terminal) { return name.starts_with(terminal.name); });
  return known != known_terminals.end() ? known : nullptr;
}

const KnownTerminal* find_terminal_by_variables(std::string_view term, std::string_view program) {
  const auto* const known = std::ranges::find_if(known_terminals, [&](const KnownTerminal& terminal) {
    return !terminal.term.empty() && (term.starts_with(terminal.term) || program == terminal.program);
  });
  return known != known_terminals.end() ? known : nullptr;
}

/// The version of a VTE that has no XTVERSION. Unset for another terminal.
std::optional<Version> find_vte_version(const Environment& variable, const Replies& replies) {
  const auto& secondary = replies.secondary_attributes;
  if (secondary && secondary->type == 65 && replies.primary_attributes == "\x1b[?65;1;9c")
    return unpack_version(secondary->version);
  // A terminal that was started from VTE inherits VTE_VERSION, but its DA2 reply has another version.
  const Version inherited = parse_version(variable("VTE_VERSION"));
  const bool matches =
      secondary ? unpack_version(secondary->version) == inherited : variable("TERM").starts_with("xterm");
  return inherited != Version{} && matches ? std::optional(inherited) : std::nullopt;
}

/// Replies take precedence over variables, which may be inherited from the terminal that this one was started in.
TerminalIdentity identify_terminal(const Environment& variable, const Replies& replies) {
  if (!replies.name.empty()) return {find_terminal_by_name(replies.name), parse_version_in_name(replies.name)};
  const KnownTerminal* const windows_terminal = find_terminal_by_name("Windows Terminal");
  if (replies.primary_attributes.starts_with("\x1b[?61;") && replies.primary_attributes.contains(";23;24;28;32;42"))
    return {windows_terminal};
  if (const auto* const known = find_terminal_by_variables(variable("TERM"), variable("TERM_PROGRAM"))) {
    if (known->name == "alacritty" && replies.secondary_attributes && replies.primary_attributes == "\x1b[?6c")
      return {known, unpack_version(replies.secondary_attributes->version)};
    return {known,
            variable("TERM_PROGRAM") == known->program ? parse_version(variable("TERM_PROGRAM_VERSION")) : Version{}};
  }
  if (const auto version = find_vte_version(variable, replies)) return {find_terminal_by_name("VTE"), *version};
  return {variable("WT_SESSION").empty() ? nullptr : windows_terminal};
}

/// The terminal that tmux or GNU screen runs in.
TerminalIdentity identify_outer_terminal(const Replies& replies) {
  if (!replies.name.empty()) return {find_terminal_by_name(replies.name), parse_version_in_name(replies.name)};
  return {replies.outer ? find_terminal_by_variables(replies.outer->term, "") : nullptr};
}

bool locale_is_utf8(const Environment& variable) {
  std::string letters;
  for (const char* name : {"LANG", "LC_CTYPE", "LC_ALL"}) {
    if (!variable(name).empty()) letters = variable(name);
  }
  std::erase(letters, '-');
  std::ranges::transform(letters, letters.begin(), [](unsigned char letter) { return std::tolower(letter); });
  return letters.contains("utf8");
}

ColorDepth depth_of(const Environment& variable, bool known_truecolor) {
  const std::string_view term = variable("TERM");
  if (term == "dumb" || !variable("NO_COLOR").empty()) return ColorDepth::none;
  if (known_truecolor || term.ends_with("-direct") || variable("COLORTERM") == "truecolor" ||
      variable("COLORTERM") == "24bit")
    return ColorDepth::truecolor;
  return term.contains("256color") ? ColorDepth::ansi256 : ColorDepth::ansi16;
}

/// Before 0.45, zellij claims sixel whatever the outer terminal supports.
bool is_sixel_claim_unreliable(std::string_view name) {
  return name.starts_with("Zellij") && parse_version_in_name(name) < Version{0, 45};
}

Graphics graphics_of(const Replies& replies, const TerminalIdentity& identity, bool multiplexed, bool knows_cell) {
  constexpr int fewest_good_colors = 64;
  const auto& [known, version] = identity;
  Graphics graphics;
  if (replies.sixel_colors > 0) graphics.sixel_colors = replies.sixel_colors;
  if (replies.largest_sixel.width > 0 && replies.largest_sixel.height > 0)
    graphics.largest_sixel = replies.largest_sixel;
  if (multiplexed) {
    // tmux claims sixel whatever it runs in.
    graphics.tmux_draws_sixel = replies.sixel;
    graphics.sixel = replies.sixel && replies.outer && replies.outer->sixel;
    graphics.kitty = known && replies.outer && replies.outer->passthrough && version >= known->placeholders;
  } else {
    graphics.kitty = replies.kitty;
    graphics.shared_memory = replies.shared_memory;
    graphics.sixel = replies.sixel && !is_sixel_claim_unreliable(replies.name);
    // VS Code shows images only where a setting is on, and then it claims sixel too.
    graphics.iterm2 = known && known->iterm2 && replies.complete && (replies.sixel || known->term != "vscode");
  }
  if (graphics.sixel && knows_cell && graphics.sixel_colors >= fewest_good_colors) graphics.best = Mode::sixel;
  if (graphics.kitty) graphics.best = Mode::kitty;
  if (graphics.iterm2) graphics.best = Mode::iterm2;
  return graphics;
}

}  // namespace

std::string_view environment_variable(const char* name) {
  const char* const value = std::getenv(name);
  return value ? value : "";
}

bool is_multiplexed(const Environment& variable) {
  return variable("TERM").starts_with("tmux") || variable("TERM").starts_with("screen");
}

bool is_gnu_screen(const Environment& variable, const Replies& replies) {
  const int type = replies.secondary_attributes.value_or(SecondaryAttributes{}).type;
  if (type == SecondaryAttributes::gnu_screen) return true;
  return !variable("STY").empty() && replies.name.empty() && !replies.outer && type != SecondaryAttributes::tmux &&
         !variable("TERM").starts_with("tmux");
}

Capabilities capabilities_from(const Environment& variable, const Replies& replies, Size window) {
  const bool under_screen = is_gnu_screen(variable, replies);
  const bool multiplexed =
      under_screen || is_multiplexed(variable) || replies.outer || replies.name.starts_with("tmux");
  const TerminalIdentity identity =
      multiplexed ? identify_outer_terminal(replies) : identify_terminal(variable, replies);
  const auto& [known, version] = identity;
  // zellij forwards colours unchanged, and its panes inherit the outer terminal's variables.
  const bool forwards_truecolor = replies.name.starts_with("Zellij") && identify_terminal(variable, {}).known;
  const bool truecolor =
      multiplexed ? replies.outer && replies.outer->truecolor : known || replies.truecolor || forwards_truecolor;
  Capabilities found{
      .unicode = locale_is_utf8(variable), .colors = depth_of(variable, truecolor), .background = replies.background};
  // GNU screen's windows inherit COLORTERM from the outer terminal.
  if (under_screen) found.colors = std::min(found.colors, ColorDepth::ansi256);

  if (known && version >= known->sextants) found.finest_blocks = Mode::sextant;
  // tmux drops glyphs that its C library has no width for.
  if (known && version >= known->octants && !multiplexed) found.finest_blocks = Mode::octant;
  if (variable("TERM") == "linux") found.finest_blocks = Mode::half;
  found.repeats = known && known->repeats && !multiplexed;

  found.set_cell_pixels(Vec2(replies.text_area.width, replies.text_area.height) / Vec2(window.width, window.height));
  found.set_cell_pixels(Vec2(replies.cell.width, replies.cell.height));
  found.graphics = graphics_of(replies, identity, multiplexed, found.cell_pixels.has_value());
  found.graphics.under_tmux =
      multiplexed && !under_screen &&
      (!variable("TMUX").empty() || variable("TERM").starts_with("tmux") || replies.name.starts_with("tmux"));
  return found;
}

Capabilities Capabilities::from_environment() { return from_environment(environment_variable); }

Capabilities Capabilities::from_environment(const Environment& variable) {
  return capabilities_from(variable, {}, {1, 1});
}

bool Capabilities::can_show(Mode mode) const {
  if (mode == Mode::kitty) return graphics.kitty;
  if (mode == Mode::sixel) return graphics.sixel;
  if (mode == Mode::iterm2) return graphics.iterm2;
  return unicode || !info(mode).unicode;
}

void Capabilities::set_cell_pixels(Vec2 pixels) {
  constexpr float widest = 200;
  const float aspect = pixels.y / pixels.x;
  if (!(pixels.x >= 1 && pixels.x <= widest && aspect >= 1 && aspect <= 4)) return;
  cell_aspect = aspect;
  cell_pixels = {static_cast<int>(pixels.x), static_cast<int>(pixels.y)};
}

}  // namespace diorama
