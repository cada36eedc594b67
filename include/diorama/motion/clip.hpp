#pragma once

#include <diorama/scene/scene.hpp>
#include <memory>
#include <string>
#include <vector>

namespace diorama {

enum class Property { position, rotation, scale, morph_weights };

enum class Interpolation {
  step,
  linear,  ///< Rotations take the shorter arc at an even speed.
  cubic,   ///< Hermite: each key holds its in-tangent, its value and its out-tangent, in that order.
};

/// The arrays of a Track, for use by several.
struct Keyframes {
  std::vector<float> times{};
  std::vector<float> values{};
};

/// Keyframes for one property of one node.
struct Track {
  NodeId node{};
  Property property = Property::position;
  Interpolation interpolation = Interpolation::linear;
  std::vector<float> times{};   ///< In seconds, rising.
  std::vector<float> values{};  ///< For each key: x y z, a quaternion's x y z w, or one number for each morph target.
  /// If set, used instead of `times` and `values`. The glTF reader sets it only once a file's duplicate data exceed
  /// 16 MB.
  std::shared_ptr<const Keyframes> shared_keys{};

  std::span<const float> get_times() const { return shared_keys ? shared_keys->times : times; }
  std::span<const float> get_values() const { return shared_keys ? shared_keys->values : values; }
};

struct Clip {
  std::string name{};
  std::vector<Track> tracks{};

  /// The time of the last key.
  double duration() const;

  /// How far into the clip `seconds` is, if it starts again whenever it ends.
  double looped(double seconds) const;

  /// Sets each track's property to its value at `seconds`. Before the first key and after the last, those keys hold.
  Status apply(Scene& scene, double seconds) const;

  /// The same, starting again whenever the clip ends.
  Status apply_looped(Scene& scene, double seconds) const;
};

}  // namespace diorama
