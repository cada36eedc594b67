#pragma once

#include <diorama/render/options.hpp>
#include <diorama/scene/scene.hpp>

#include "geometry/levels.hpp"

namespace diorama {

enum class Shape : std::uint8_t { triangles, lines, silhouettes, points };

/// What becomes of a covered sample.
enum class Route : std::uint8_t {
  opaque,
  occluder,  ///< It hides what is behind, and shows nothing.
  masked,
  blended,
};

/// Passes run in this order, each against the depth of those before.
enum class Pass : std::uint8_t { surfaces, strokes, blended };

/// Geometry and how it is shaded. A node has one part for its faces and up to two for its wireframe; or, drawn by
/// detail levels, one for its mesh's own clusters and then one for the coarse ones.
struct Part {
  const PlacedNode* node;
  const Clusters* clusters;
  const ClusterBounds* bounds;
  const Vec3* positions;
  const Vec3* normals;  ///< These attributes and maps are null where they are not used.
  const Vec2* uvs;
  const Color* colors;
  const TextureMap* map;
  const TextureMap* emissive_map;
  Vec4 color;  ///< Linear, with opacity.
  Vec3 emissive;
  float specular, shininess;
  Shape shape;
  Route route;
  bool lit;
  int point_size;
  Channel channel = Channel::lit;  ///< Never `depth`, which is drawn over the finished picture.
  const DetailLevels* levels = nullptr;
  bool is_pose_mirrored = false;  ///< Skinning has reflected `positions`, so front faces are clockwise.

  bool is_coarse() const { return levels && clusters == &levels->clusters; }
  const Surface& look() const { return node->data->look; }
  Pass pass() const {
    if (route == Route::blended) return Pass::blended;
    return shape == Shape::triangles ? Pass::surfaces : Pass::strokes;
  }
  /// The width of its lines or points in output samples; 0 for triangles.
  int stroke_width() const { return shape == Shape::points ? point_size : static_cast<int>(shape != Shape::triangles); }
};

/// The part that draws a node's own primitives, but for its clusters.
Part surface_part(const PlacedNode& node, const RenderOptions& options, std::span<const Vec3> positions,
                  std::span<const Vec3> normals);

/// The part that draws the coarse clusters of the same surface.
Part coarse_part(Part part);

Part wire_part(Part part, Shape shape, const WireStyle& style);

/// Makes a part show its normals or UVs. Lines and points that have none keep their colour.
void show_channel(Part& part, Channel channel);

/// Enlarges points until so many, spread over a surface that fills the view, would about close its gaps.
void grow_points(std::span<Part> parts, Size output);

}  // namespace diorama
