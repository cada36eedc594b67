#pragma once

#include <diorama/geometry/shapes.hpp>
#include <diorama/motion/orbit.hpp>
#include <diorama/motion/timeline.hpp>
#include <diorama/render/options.hpp>
#include <diorama/scene/anchors.hpp>
#include <diorama/scene/scene.hpp>

#include "settings.hpp"

namespace diorama::app {

/// What an effect is given to work with. It adds bodies and tweens, and calls `end_with` last.
class Show {
 public:
  const EffectSettings settings;
  const RenderOptions options;
  const Text text;        ///< As much of the input as the canvas holds.
  const float row_scale;  ///< A row's height. A column is one unit wide.
  const Vec2 room;        ///< The canvas, in units.
  const float unit;       ///< 1 on a canvas of 80x24.

  /// From shade to light, in colours that show on both black and white.
  const Gradient gradient{{0x7b2fbf, 0x3f6ff0, 0x08b4d8, 0x1cc898}};

  Scene scene;
  Camera camera;
  Timeline timeline;

  Show(const Text& input, const RenderOptions& canvas, EffectSettings chosen);
  Show(const Show&) = delete;
  Show& operator=(const Show&) = delete;

  Node add(NodeData body) { return bodies_.add(std::move(body)); }

  /// Whether surfaces are drawn as fields of colour, on which letters can be read.
  bool has_blocks() const { return info(options.mode).blocks && options.colors >= ColorDepth::ansi256; }
  /// `look` on every face in a mode without blocks; empty in a block mode, where the node's material is drawn.
  Lettering get_fallback_lettering(CharacterLook look) const;

  /// `easing`, or an even speed if the show repeats.
  Timing steady_if_looping(double seconds, Easing easing) const { return {seconds, settings.loop ? Easing{} : easing}; }

  /// The place nearest to the origin at which a centred block of cells lines up with the canvas's.
  Vec3 aligned(Size block) const;

  /// The letters of `layout` on a plane, brighter as they face the light.
  std::vector<Character> sign(const Text& layout, const Gradient& colors, float z = 0) const;

  /// Writes on the bottom row, centred on `x`.
  void caption(const Text& words, float x = 0);

  /// Once all tweens are over, the bodies shrink away and the text flies to its place from `source`: first that
  /// node's own characters, which must be the text's first letters, and the rest from its surface or its origin.
  void end_with(const Node& source);

  /// Where the text's top left corner ends up.
  Point corner() const;

  /// Sets the scene as it is at a time.
  void seek(double seconds);
  bool has_ended(double seconds) const { return !settings.loop && seconds >= timeline.duration(); }

 private:
  Timeline::Queue& wait_until(const Node& node, double seconds);
  void fly_home(Node source, Timeline::Queue& queue);

  Node bodies_ = scene.add();
  Node captions_ = scene.add();
};

/// Steps of a gradient, for `Character::by_light`.
std::shared_ptr<const std::vector<Appearance>> shades_of(const Gradient& gradient);

/// A turn about an axis.
inline Quat turned(float degrees, Vec3 about) { return glm::angleAxis(glm::radians(degrees), about); }

}  // namespace diorama::app
