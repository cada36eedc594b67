#include <algorithm>
#include <diorama/cells/palette.hpp>
#include <diorama/runtime/loop.hpp>
#include <format>

#include "base/try.hpp"

namespace diorama {

Result<> fit_to(const Capabilities& capabilities, RenderOptions& options) {
  if (options.colors > capabilities.colors) {
    return fail(ErrorKind::unsupported_terminal, "the terminal does not have as many colours as were asked for");
  }
  if (!options.cell_aspect) options.cell_aspect = capabilities.cell_aspect;
  if (!options.cell_pixels) options.cell_pixels = capabilities.cell_pixels;
  options.light_screen |= is_light(capabilities.background);
  options.dither = options.dither.value_or(options.mode == Mode::automatic);
  options.colors = options.colors.value_or(capabilities.colors);
  options.mode =
      resolve(options.mode, *options.colors, capabilities.unicode ? capabilities.finest_blocks : Mode::ascii);
  DIORAMA_TRY(validate(options));

  if (info(options.mode).pixels && !capabilities.can_show(options.mode)) {
    return fail(ErrorKind::unsupported_terminal,
                std::format("the terminal does not show {} images", info(options.mode).name));
  }
  const auto beyond_ascii = [](std::string_view text) {
    return std::ranges::any_of(text, [](char byte) { return (byte & 0x80) != 0; });
  };
  if (!capabilities.unicode &&
      (info(options.mode).unicode ||
       ((options.mode == Mode::shade || options.mode == Mode::ascii) && beyond_ascii(options.ramp)) ||
       (options.mode == Mode::fixed && beyond_ascii(std::string_view(options.character).substr(0, 1))))) {
    return fail(ErrorKind::unsupported_terminal,
                std::format("mode {} needs Unicode here, which the terminal does not have", info(options.mode).name));
  }
  return {};
}

Mode prefer_pixels(const Capabilities& capabilities, const Scene& scene, const RenderOptions& options) {
  const bool wants_few_colors = capabilities.colors == ColorDepth::none ||
                                options.colors.value_or(ColorDepth::truecolor) != ColorDepth::truecolor;
  if (options.mode != Mode::automatic || !capabilities.graphics.best || !capabilities.unicode || wants_few_colors)
    return options.mode;
  std::vector<PlacedNode> nodes;
  scene.place(nodes);
  const bool lettered =
      std::ranges::any_of(nodes, [](const PlacedNode& node) { return !node.data->lettering.empty(); });
  return lettered ? options.mode : *capabilities.graphics.best;
}

}  // namespace diorama
