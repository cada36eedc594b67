#include "support/png.hpp"

#include <spng.h>

#include <memory>
#include <stdexcept>

namespace diorama::test {

Image decode_png(std::string_view bytes) {
  const auto check = [](int error) {
    if (error != 0) throw std::runtime_error(spng_strerror(error));
  };
  const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> decoder(spng_ctx_new(0), spng_ctx_free);
  check(spng_set_png_buffer(decoder.get(), bytes.data(), bytes.size()));
  spng_ihdr header{};
  check(spng_get_ihdr(decoder.get(), &header));
  Image image{static_cast<int>(header.width), static_cast<int>(header.height),
              Array<Color>(std::size_t{header.width} * header.height)};
  check(spng_decode_image(decoder.get(), image.pixels.data(), 4 * image.pixels.size(), SPNG_FMT_RGBA8, 0));
  return image;
}

}  // namespace diorama::test
