#pragma once

#include <diorama/cells/samples.hpp>

#include "render/draw_list.hpp"
#include "render/relief.hpp"
#include "render/tile.hpp"

// The stages that run on vectors. Each call picks the best instruction set that the processor has.

namespace diorama {

/// Finds the samples that each slot from `begin` to `end` can touch, and returns the box round them all.
Rect bound_slots(DrawList& list, std::size_t begin, std::size_t end);

/// Fills the tile's visibility buffers. False, with the buffers unset, if no slot reaches the tile.
bool rasterize(const DrawList& list, Tile& tile);

/// Drops the fragments, all of one draw, that fall in holes of its alpha mask.
void cut_holes(const DrawList& list, const Tile& tile, Fragments& fragments);

/// Shades each visible sample of the tile once, and writes the tile's share of `samples`.
void shade(const DrawList& list, Tile& tile, Samples& samples);

/// Darkens one row of the relief's area.
void shade_relief(const Relief& relief, const DrawList& list, int y, Samples& samples);

/// The surface under a sample, in view space.
struct SurfacePoint {
  Vec3 position, normal;
  Vec2 uv;
};
SurfacePoint inspect(const DrawList& list, int id, Point sample);

/// Many points of surfaces, in view space, with an array for each part.
struct Probes {
  int count = 0;
  Array<int> id, x, y;  ///< The sample at which each is seen.
  std::array<Array<float>, 3> position, normal;
  Array<float> u, v, light, facing;
};

/// Finds the position, unit normal and UV of each probe from its sample.
void locate(const DrawList& list, Probes& probes);

/// Takes each probe's position and normal into view space. Sets u and v to where `screen_from_view` puts it, and
/// `facing` to the cosine between its normal and the way to the eye, or 1 if it has no normal.
void project(const View& view, const Mat4& view_from_probe, const Mat3& view_from_normal, const Mat4& screen_from_view,
             Probes& probes);

/// Finds the brightness of the light on each probe, from 0 to 1, from its position and normal.
void measure_light(const DrawList& list, Probes& probes);

}  // namespace diorama
