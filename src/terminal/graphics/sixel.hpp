#pragma once

#include <diorama/base/image.hpp>
#include <diorama/base/size.hpp>

#include "cells/color_table.hpp"

namespace diorama {

/// Makes sixel images of a series of pictures, with a palette that lasts from one to the next.
class SixelEncoder {
 public:
  /// Sets the palette for an image. If `keep`, the colours that it has stay, unless they have become useless.
  void choose_colors(const Image& image, Color background, int registers, bool keep);

  /// The sequence for the part at `corner` of the image, stretched to `whole`. The height of `part` is rounded down to
  /// a multiple of six. Pixels that are less than half opaque are left as they are.
  std::string encode(const Image& image, Size whole, Point corner, Size part);

 private:
  ColorTable table_;
  Color background_{};
  std::vector<std::string> bands_;
};

}  // namespace diorama
