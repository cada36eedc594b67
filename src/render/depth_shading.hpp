#pragma once

#include <diorama/cells/samples.hpp>

#include "render/view.hpp"

namespace diorama {

/// Darkens each sample by how far it lies behind its neighbours, so that points with no normals show their shape.
/// This is eye-dome lighting (Boucheny, 2009), with the neighbours towards the light counting for more.
void shade_by_depth(const View& view, const Rect& area, Samples& samples);

/// Paints each sample a grey, evenly by distance from white at the nearest to dark at the farthest.
void show_depth(const View& view, const Rect& area, Samples& samples);

}  // namespace diorama
