#pragma once

#include "formats/reading.hpp"

namespace diorama::formats {

/// Makes the vertices of `points` the whole model. Without colours they are coloured by height, and if a few lie far
/// from the rest, the model's focus is set. Scanners write 0 0 0 for a point with no return: such points never affect
/// the focus, and they are removed if they are far from the rest.
void add_cloud(Reading& reading, MeshData points);

/// Maps the range of `scalars` to the color ramp for heights. A value that is not finite gets `missing_color`.
Array<Color> map_scalars_to_colors(std::span<const double> scalars, Color missing_color);

}  // namespace diorama::formats
