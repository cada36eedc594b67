#pragma once

#include <diorama/cells/picture.hpp>
#include <diorama/terminal/capabilities.hpp>

namespace diorama {

/// What lies behind the pixels of an image.
struct Backdrop {
  Color behind_edges, behind_nothing;
  Color behind_blanks;  ///< Of the frame. Any other text gets a hole.
};

Backdrop backdrop_for(const Picture& picture, const Capabilities& capabilities, bool replaces_another);

/// Makes the image that a terminal is sent: the samples on their backdrop, with holes for the frame's text.
void flatten(Picture& picture, const Backdrop& backdrop, Image& image);

/// The least block of cells, from its corner, that holds all that shows of an image.
std::pair<Point, Size> cells_that_show(const Image& image, Size cell);

}  // namespace diorama
