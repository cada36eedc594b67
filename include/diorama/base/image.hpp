#pragma once

#include <diorama/base/array.hpp>
#include <diorama/base/color.hpp>

namespace diorama {

struct Image {
  int width = 0;
  int height = 0;
  Array<Color> pixels{};  ///< Row by row from the top left.

  Color& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * width + x]; }
  const Color& at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * width + x]; }
};

}  // namespace diorama
