#pragma once

// The layout of a snapshot's arrays, which src/materials.ts and src/snapshot.ts write. Every field is a float, and a
// reference to nothing is -1.

#include <diorama/base/math.hpp>

namespace diorama::node {

/// What objects must have in common to be drawn as instances of one node.
struct Style {
  float map, emissive_map;  ///< In the snapshot's `maps`.
  float sides, alpha;       ///< A Sides and an Alpha.
  float opacity, alpha_cutoff;
  Vec3 emissive;  ///< Linear.
  float specular, shininess;
  float unlit, flat;  ///< 0 or 1.
  float point_size;

  bool operator==(const Style&) const = default;
};

struct MaterialRecord {
  Style style;
  Vec3 color;  ///< Linear; negative if the material has none.
};

/// An object, or one material group of it.
struct DrawRecord {
  float mesh;
  float material;
  float extra;  ///< In the snapshot's `extras`.
  float color;  ///< The object's own, as 0xRRGGBB.
  Mat4 world_from_object;
};

}  // namespace diorama::node
