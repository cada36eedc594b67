#pragma once

#include <diorama/base/color.hpp>
#include <diorama/base/texture.hpp>
#include <optional>

namespace diorama {

enum class Wrap { repeat, mirror, clamp };

/// A texture, and how it is laid on a mesh's UVs.
struct TextureMap {
  Texture texture{};
  Wrap wrap_u = Wrap::repeat;
  Wrap wrap_v = Wrap::repeat;
  bool nearest = false;  ///< Magnified texels stay square.
  Mat3 texture_from_uv{1};
};

enum class Alpha {
  opaque,  ///< Alpha is ignored.
  mask,    ///< The surface has holes where alpha is under the cutoff.
  blend,   ///< What lies behind shows through.
};

/// Which sides of a triangle are drawn.
enum class Sides { both, front, back };

/// How a mesh looks. Its colour, its vertex colours and its texture multiply, and so do their alphas and `opacity`.
struct Surface {
  /// Unset: white under a texture or vertex colours, else the colour in the render options.
  std::optional<Color> color{};
  TextureMap map{};
  float opacity = 1;
  Alpha alpha = Alpha::opaque;  ///< An opaque surface whose `opacity` is under 1 blends.
  float alpha_cutoff = 0.5F;
  Color emissive{0x000000};  ///< Light that the surface gives off, times `emissive_map`.
  TextureMap emissive_map{};
  float specular = 0;    ///< The strength of highlights, from 0 to 1.
  float shininess = 32;  ///< Their Blinn-Phong exponent.
  bool lit = true;       ///< A scene of nothing but points with no normals is shaded by depth instead of by lights.
  bool flat = false;     ///< Shade by each face's own normal, even if the mesh has normals.
  Sides sides = Sides::both;
  int point_size = 1;  ///< In samples, from 1 to 16.
};

}  // namespace diorama
