#pragma once

#include <diorama/render/options.hpp>
#include <diorama/scene/scene.hpp>

namespace diorama {

/// A frame's lights in view space and linear light, in the form that shading wants.
struct Lights {
  struct Distant {
    Vec3 toward, color;
  };
  /// A point or a spot. Its cone is clamp(cone_scale * cosine + cone_offset) squared.
  struct Local {
    Vec3 position, color, backward;
    float inverse_range_squared, cone_scale, cone_offset;
  };

  Vec3 ambient{0};
  Mat3 sky_from_normal{0};  ///< All hemisphere lights together are linear in the normal.
  std::vector<Distant> distant;
  std::vector<Local> local;
  bool flat = false;  ///< Faces' own normals are lit, and the light multiplies sRGB values.

  Result<> collect(const Lighting& lighting, std::span<const PlacedNode> nodes, const Mat4& view_from_world);

 private:
  void add(const Light& light, const Mat4& space_from_light, const Mat4& view_from_world);
};

inline bool is_direction(Vec3 v) { return is_finite(v) && v != Vec3{0}; }

/// Why a light cannot be used, if it cannot.
std::optional<std::string_view> fault_of(const Light& light);

}  // namespace diorama
