#include "support/sixel.hpp"

#include <sixel.h>

#include <cstdlib>
#include <span>
#include <stdexcept>
#include <string>

namespace diorama::test {

Image decode_sixel(std::string_view bytes) {
  const std::size_t start = bytes.find("\x1bP0");
  std::string sequence(bytes.substr(start, bytes.find("\x1b\\", start) + 2 - start));
  unsigned char *entries = nullptr, *palette = nullptr;
  int colors = 0;
  Image image;
  if (SIXEL_FAILED(sixel_decode_raw(reinterpret_cast<unsigned char*>(sequence.data()),
                                    static_cast<int>(sequence.size()), &entries, &image.width, &image.height, &palette,
                                    &colors, nullptr)))
    throw std::runtime_error("libsixel refused the image");
  for (const int entry : std::span(entries, static_cast<std::size_t>(image.width) * image.height))
    image.pixels.push_back(entry < colors ? Color(palette[3 * entry], palette[3 * entry + 1], palette[3 * entry + 2])
                                          : Color{});
  std::free(entries);
  std::free(palette);
  return image;
}

}  // namespace diorama::test
