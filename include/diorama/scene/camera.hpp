#pragma once

#include <diorama/base/error.hpp>
#include <diorama/base/math.hpp>
#include <optional>
#include <variant>

namespace diorama {

class Scene;

// Both lenses fix the view's height. Its width follows the viewport, so shapes keep their proportions.

struct Perspective {
  float fov_degrees = 35;

  bool operator==(const Perspective&) const = default;
};

struct Orthographic {
  float height = 2;  ///< In world units.

  bool operator==(const Orthographic&) const = default;
};

/// A projection that is used as it is, whatever the viewport's shape. Clip space runs from -w to w, as in OpenGL.
struct Projection {
  Mat4 clip_from_view{1};

  bool operator==(const Projection&) const = default;
};

using Lens = std::variant<Perspective, Orthographic, Projection>;

/// How to look at a whole scene.
struct Framing {
  Vec3 from{0.5F, 0.42F, 1};  ///< The direction from the scene to the eye.
  Vec3 up = axis::y;
  Lens lens = Perspective{};
  float aspect = 1;            ///< The viewport's width over its height.
  std::optional<Box> focus{};  ///< If set, what lies outside this box may be left out of view.
};

struct Camera {
  Vec3 eye{0, 0, 5};
  Vec3 target{0};
  Vec3 up = axis::y;
  Lens lens = Perspective{};
  /// Nothing nearer or farther is drawn. Unset, they take in everything in front of the eye.
  std::optional<float> near{};
  std::optional<float> far{};

  /// The closest view from which the scene stays whole through a full turn about `up`.
  static Camera framing(const Scene& scene, const Framing& how = {});

  /// The camera looks along its own -z, with y up.
  Mat4 view_from_world() const;

  /// Fails if the camera has no direction, or a number is out of range.
  Result<> validate() const;

  bool operator==(const Camera&) const = default;
};

}  // namespace diorama
