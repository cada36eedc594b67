#include "destination.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <diorama/runtime/loop.hpp>
#include <diorama/terminal/probe.hpp>
#include <format>

#include "values.hpp"

namespace diorama::app {
namespace {

std::string_view variable(const char* name) {
  const char* const value = std::getenv(name);
  return value ? value : "";
}

Destination terminal_for(const Request& request) {
  Destination to{.is_terminal = true, .reads_keys = variable("TERM") != "dumb" && !request.still && !request.frames};
  Probe probe = probe_terminal(to.reads_keys && request.command != Command::effect ? Keys::ours : Keys::shells);
  to.capabilities = probe.capabilities;
  to.typed = std::move(probe.typed);
  // One row is left for the prompt that follows.
  const Size window = window_of(STDOUT_FILENO).size;
  to.size = {std::min(window.width, Frame::max_side), std::clamp(window.height - 1, 1, Frame::max_side)};
  return to;
}

/// The pane of a previewer, which shows what it reads from a pipe and cannot be asked anything.
std::optional<Destination> preview_pane() {
  Destination to{.capabilities = Capabilities::from_environment()};
  // Previewers count columns with tables that may not know octants.
  to.capabilities.finest_blocks = std::min(to.capabilities.finest_blocks, Mode::sextant);
  if (const auto size = parse_size(std::format("{}x{}", variable("FZF_PREVIEW_COLUMNS"), variable("FZF_PREVIEW_LINES")),
                                   Frame::max_side)) {
    to.size = *size;
    return to;
  }
  // A shell that was started from a file manager has its variable too, so a plain file is no pane.
  struct stat output{};
  if (fstat(STDOUT_FILENO, &output) != 0 || S_ISREG(output.st_mode)) return std::nullopt;
  if (!variable("LF_LEVEL").empty() || !variable("YAZI_LEVEL").empty()) return to;
  if (variable("RANGER_LEVEL").empty()) return std::nullopt;
  to.capabilities.colors = std::min(to.capabilities.colors, ColorDepth::ansi256);
  return to;
}

/// The grid over an image, or the image for a grid.
void lay_out_image(const Request& request, Destination& to) {
  const Mode mode = request.render.mode;
  to.true_pixels = request.command != Command::effect && (mode == Mode::automatic || info(mode).pixels);
  if (to.true_pixels) {
    constexpr int usual_rows = 36, least_row = 14;
    to.image = request.pixels.value_or(Size{1280, 720});
    const int row = std::max(std::min(to.image.height, to.image.width) / usual_rows, least_row);
    to.size = {std::max(2 * to.image.width / row, 1), std::max(to.image.height / row, 1)};
  } else {
    // A cell that halves, thirds and quarters divide.
    constexpr int cell_width = 12;
    const auto cell_height = static_cast<int>(std::lround(cell_width * request.render.cell_aspect.value_or(2)));
    to.image = request.pixels.value_or(Size{std::min(to.size.width * cell_width, Samples::max_side),
                                            std::min(to.size.height * cell_height, Samples::max_side)});
  }
  const Vec2 cell = Vec2(to.image.width, to.image.height) / Vec2(to.size.width, to.size.height);
  to.capabilities.cell_aspect = std::clamp(cell.y / cell.x, 0.1F, 10.0F);
}

}  // namespace

bool makes_image(const Request& request) {
  return request.writes(FileKind::png) || request.writes(FileKind::svg) || request.writes(FileKind::gif);
}

Destination destination_for(const Request& request) {
  Destination to;
  if (makes_image(request)) {
    to.capabilities.finest_blocks = Mode::octant;
  } else if (request.output) {
    to.capabilities.colors = request.writes(FileKind::ansi) ? ColorDepth::truecolor : ColorDepth::none;
  } else if (isatty(STDOUT_FILENO) != 0) {
    to = terminal_for(request);
  } else {
    // Whatever shows the bytes of a plain pipe may not be this terminal.
    to = preview_pane().value_or(Destination{.capabilities = {.colors = ColorDepth::none}});
  }
  to.size = request.size.value_or(to.size);
  if (request.writes(FileKind::png) || request.writes(FileKind::gif)) lay_out_image(request, to);

  // What the user asks for is taken to be there.
  const RenderOptions& asked = request.render;
  Capabilities& has = to.capabilities;
  if (!request.writes(FileKind::text) && !to.true_pixels) has.colors = asked.colors.value_or(has.colors);
  has.unicode |= (asked.mode != Mode::automatic && info(asked.mode).unicode) || asked.mode == Mode::fixed ||
                 asked.ramp != ascii_ramp;
  has.graphics.kitty |= asked.mode == Mode::kitty || to.true_pixels;
  has.graphics.sixel |= asked.mode == Mode::sixel;
  has.graphics.iterm2 |= asked.mode == Mode::iterm2;
  return to;
}

Result<> Destination::fit(RenderOptions& options) const {
  options.size = size;
  options.colors = capabilities.colors;
  options.dither = options.dither.value_or(true);
  if (true_pixels) {
    options.mode = Mode::kitty;
    options.cell_aspect = capabilities.cell_aspect;
  } else if (image != Size{} && info(options.mode).pixels) {
    options.mode = Mode::automatic;
  }
  if (options.mode == Mode::automatic && capabilities.colors < ColorDepth::ansi256) {
    if (options.ramp != ascii_ramp) options.mode = Mode::shade;
    // Without colour, lines are sharpest as dots.
    if (!options.faces && capabilities.unicode) options.mode = Mode::braille;
  }
  const auto asked_pixels = options.cell_pixels;
  auto fitted = fit_to(capabilities, options);
  // A loop follows the terminal's cells, which change with its font.
  if (reads_keys) options.cell_pixels = asked_pixels;
  return fitted;
}

}  // namespace diorama::app
