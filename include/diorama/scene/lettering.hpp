#pragma once

#include <diorama/base/gradient.hpp>
#include <diorama/base/text_block.hpp>
#include <diorama/scene/fragment.hpp>
#include <functional>
#include <variant>

// Looks that are made of characters: each cell shows what lies at its centre.
//
// "The light" on a surface is the brightness that the lights give it, from 0 to 1. Under one white DirectionalLight it
// is Lambert's cosine. A scene that has no lights gets one from the upper left, fixed in the world.

namespace diorama {

inline constexpr Color default_back_color{0x7a3a86};

/// What becomes of the far side of a shape.
enum class Back { hide, dim };

/// The light picks a symbol and a colour: of n symbols, number floor(light * n).
struct Shaded {
  Text symbols = ".,-~:;=!*#$@";  ///< From unlit to fully lit, each one column wide.
  Gradient gradient{};
};

/// One symbol, in the gradient's colour at 0.15 + 0.85 * light.
struct Solid {
  Glyph symbol = U'█';  ///< One column wide.
  Gradient gradient{};
  bool background = false;  ///< The colour fills the cell, in place of the symbol.
};

/// The edges between faces, in `- / | \` by their angle on the screen. What lies behind shows through.
struct Wireframe {
  Gradient gradient{};
  Back back = Back::dim;
  Color back_color = default_back_color;
};

/// Text laid over the surface, coloured as Solid is. Letters that have their own colour keep it, dimmed by the light.
///
/// A point's place in the text is floor(position / scale + offset). Its position is u times its face's width in
/// columns, and 1 - v times its face's height in rows, where a row is as many units high as the cell aspect.
struct Textured {
  Text text{};
  Gradient gradient{};
  Vec2 offset{0};      ///< Positive columns scroll left, and positive rows up.
  float scale = 1;     ///< The cells that a letter takes, each way.
  bool repeat = true;  ///< False: past the text, its nearest edge shows.

  /// With `dim` and no background, spaces show what is behind them, and the far side has the back colour.
  Back back = Back::hide;
  Color back_color = default_back_color;  ///< Also that of the dots on faces that take no text.

  std::optional<Gradient> background{};  ///< Fills the cells, and follows the light.
  /// The letters lie on the node's own Surface, which is drawn as finely as the mode allows.
  bool printed = false;

  /// If set, gives a point's position in place of the mesh's layout, in columns and rows two units high; nothing where
  /// there is to be no text.
  std::function<std::optional<Vec2>(const Fragment&)> layout{};
};

using CharacterLook = std::variant<Shaded, Solid, Wireframe, Textured>;

struct FaceLook {
  CharacterLook look{};
  std::optional<std::uint32_t> face{};  ///< Unset: every face. See `MeshData::faces`.
};

/// The last look that covers a face is the one that it has. A face with none has the node's Surface.
using Lettering = std::vector<FaceLook>;

}  // namespace diorama
