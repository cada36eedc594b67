#include "colors.hpp"

#include <diorama/cells/palette.hpp>

namespace diorama::app {

void choose_colors(const Capabilities& screen, RenderOptions& options) {
  // The lit side of each shows on white, and the dark side on black. In a palette, only the greys shade smoothly.
  constexpr Color clay{0xe3ab7a}, stone{0xd4d4d4}, ink{0x302820};
  // On a light screen, thin marks need more than that.
  constexpr Color terracotta{0xb8642c}, slate{0x707070};
  const bool solid = options.faces && (info(options.mode).blocks || info(options.mode).pixels);
  const bool deep = !solid && is_light(options.background.a != 0 ? options.background : screen.background);
  const bool paletted = !info(options.mode).pixels && options.faces &&
                        (options.colors == ColorDepth::ansi256 || options.colors == ColorDepth::ansi16);
  const std::array choices{clay, stone, terracotta, slate};
  options.color = choices[(deep ? 2 : 0) + (paletted ? 1 : 0)];
  options.wire.color = options.faces ? std::optional(ink) : std::nullopt;
}

}  // namespace diorama::app
