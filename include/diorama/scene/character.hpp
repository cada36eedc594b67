#pragma once

#include <diorama/base/glyph.hpp>
#include <diorama/scene/fragment.hpp>
#include <vector>

namespace diorama {

struct Appearance {
  std::optional<Glyph> glyph{};  ///< Unset: the character's own.
  Color color{};
};

/// A letter that rides on a node, always upright. On a node that never moves it is attached to the world.
///
/// What is in front hides it, but for its own node's surface within two columns' width.
struct Character {
  Letter letter{};  ///< With a clear background, it takes that of the surface behind it.

  Vec3 position{0};  ///< In the node's space.
  Vec3 normal{0};    ///< Of the surface that it stands on, if any.

  Vec2 cell{0};  ///< Its place on the screen: a column and a row, from the top left.
  /// From 0, at `cell`, to 1, at `position`. Under one half it lies on top of the scene.
  float attachment = 1;

  bool visible = true;
  bool hide_away = false;  ///< It is hidden while its normal points away from the eye.

  /// If set, the light picks one of these as Shaded picks a symbol.
  std::shared_ptr<const std::vector<Appearance>> by_light{};
};

/// Where a character was in a picture.
struct Landing {
  NodeId node{};
  std::uint32_t index = 0;  ///< Among the node's characters.
  Vec2 cell{0};             ///< It lies in the cell whose column and row are nearest to these.
  float depth = 0;          ///< As in Fragment; 0 on the screen.
  float facing = 1;         ///< The cosine between its normal and the way to the eye; 1 with no normal.
  float light = 1;          ///< From 0 to 1; 1 with no normal, or on the screen.
  bool shown = false;
};

/// Frees a character where it stands, so that its `cell` can take it on.
inline void release(Character& character, const Landing& landing) {
  character.cell = landing.cell;
  character.attachment = 0;
}

}  // namespace diorama
