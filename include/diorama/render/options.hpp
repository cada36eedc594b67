#pragma once

#include <diorama/cells/encoder.hpp>
#include <diorama/scene/camera.hpp>
#include <diorama/scene/light.hpp>
#include <optional>
#include <string>
#include <vector>

namespace diorama {

/// The scene's own lights; if it has none, a studio set that follows the camera.
struct SceneLights {
  bool operator==(const SceneLights&) const = default;
};

/// One light on each face's own normal: clamp(ambient + diffuse * max(0, n.l)), which multiplies sRGB values.
struct FlatLight {
  Vec3 toward{0.35F, 0.6F, 1};
  float ambient = 0.25F;  ///< Clamped to 0 to 1.
  float diffuse = 0.75F;  ///< Clamped to 0 to 1.
  Space space = Space::world;

  bool operator==(const FlatLight&) const = default;
};

/// Everything at full brightness.
struct Unlit {
  bool operator==(const Unlit&) const = default;
};

/// A list of lights takes the place of the scene's.
using Lighting = std::variant<SceneLights, FlatLight, Unlit, std::vector<Light>>;

/// How the edges of triangle meshes are drawn.
struct WireStyle {
  float crease_degrees = 30;  ///< Faces that meet at a greater angle have an edge between them, as do boundaries.
  bool silhouettes = true;
  bool hidden = false;           ///< Without faces, draw the edges that they would hide too.
  std::optional<Color> color{};  ///< Unset: each node's own.

  bool operator==(const WireStyle&) const = default;
};

/// What the colour of a surface shows.
enum class Channel {
  lit,
  normals,  ///< The front's normal as the camera sees it: red right, green up, blue towards the eye.
  depth,    ///< From white at the nearest sample in view to dark grey at the farthest.
  uvs,      ///< u in red and v in green, with an 8x8 checker in blue. A mesh without UVs is lit grey.
};

struct RenderOptions {
  Size size{80, 24};  ///< In cells, up to Frame::max_side.
  /// A cell's height over its width. Unset: what the terminal reports, else 2.
  std::optional<float> cell_aspect{};
  /// For the pixel modes. Unset: what the terminal reports, else 10 across.
  std::optional<Size> cell_pixels{};
  Mode mode = Mode::automatic;
  /// Unset: what the terminal has, else truecolor. Cells keep their true colours whatever this is.
  std::optional<ColorDepth> colors{};
  Color background{};            ///< Clear: the terminal's own shows round the model.
  std::string character = "█";   ///< For `fixed`; only the first character counts.
  std::string ramp{ascii_ramp};  ///< For `shade`, from empty to fully lit.

  bool faces = true;
  std::optional<bool> wireframe{};  ///< Unset: on unless faces are.
  WireStyle wire{};
  bool grow_points = false;  ///< Points are drawn larger the fewer they are, so that a sparse cloud still reads.
  Lighting lighting{};

  /// A node's colour is its own `color`, else its look's, else this one.
  Color color{0x66ccff};
  bool node_colors = true;  ///< False: everything has the colour above.
  bool look_colors = true;  ///< False: looks' colours and textures, and vertex colours, are passed over.

  /// Averages up to 16 samples for each. Unset: on, but a loop turns it off while the picture moves.
  std::optional<bool> antialias{};
  /// Shows shading as a pattern, where glyphs or colours are too few for it. Unset: on if the mode is automatic.
  std::optional<bool> dither{};
  bool light_screen = false;  ///< The terminal writes dark on light, so more ink stands for less light.

  /// Keeps only where dot(normal, p) <= offset in the world, for drawing and picking. The cut is left open.
  std::optional<Plane> section{};
  Channel channel = Channel::lit;
  bool outlines = false;   ///< Darkens creases, and what lies just behind an edge. Not while `in_motion`.
  bool occlusion = false;  ///< Darkens hollows and corners. Not while `in_motion`.

  /// Set by a loop while the picture moves. Unless `exact` is set too, what cannot be seen in motion may be left out.
  bool in_motion = false;
  bool exact = false;  ///< Every triangle and every changed cell in every frame.

  /// Disables face culling: every triangle is drawn and picked from both sides, regardless of `Surface::sides`.
  bool double_sided = false;

  /// The defaults of ink-three: every feature edge in one glyph at 80x40, and its flat light if faces are turned on.
  static RenderOptions ink_three();

  bool operator==(const RenderOptions&) const = default;
};

/// The width over the height of all the cells together.
float viewport_aspect(const RenderOptions& options);

/// How many pixels a cell has in the pixel modes: fewer than were asked for, if the picture would pass its limit.
Size cell_pixels_of(const RenderOptions& options);

/// A camera on the +z axis for which, at z = 0, a unit is a column and the origin is the middle of the viewport.
/// A row is as many units high as the options' cell aspect.
Camera text_camera(const RenderOptions& options, float distance = 120);
/// The same with parallel projection, so that a unit is a column at every depth.
Camera flat_text_camera(const RenderOptions& options, float distance = 120);

/// Fails with `invalid_viewport` unless both sides are from 1 to `max_side`.
Result<> validate(Size size, int max_side = Frame::max_side);

/// Fails with `invalid_viewport` or `invalid_options`. Rendering makes the same checks.
Result<> validate(const RenderOptions& options);

}  // namespace diorama
