#pragma once

#include <diorama/base/error.hpp>
#include <diorama/base/math.hpp>
#include <diorama/base/size.hpp>
#include <map>
#include <memory>
#include <vector>

#include "formats/pictures/font_match.hpp"

namespace diorama {

/// The system's monospace font, and the others that it names for the characters which that one lacks.
class Font {
 public:
  struct Bitmap {
    Point corner;  ///< From the cell's top left.
    Size size;
    std::vector<std::uint8_t> coverage;
  };

  Font();
  ~Font();

  /// A character in a cell of this many pixels, which is good until one of another size is asked for.
  Result<const Bitmap*> draw(char32_t character, Vec2 cell);

 private:
  struct Face;
  const Face* open(const std::optional<FontLocation>& location);

  FontMatcher matcher_;
  const Face* monospace_ = nullptr;
  std::map<FontLocation, std::unique_ptr<Face>> faces_;  ///< Null if the file cannot be read.
  Vec2 cell_{0};
  std::map<char32_t, Bitmap> bitmaps_;
};

}  // namespace diorama
