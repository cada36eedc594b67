#include "formats/images/png.hpp"

#include <spng.h>

#include <diorama/formats/write.hpp>
#include <memory>

#include "base/deflate.hpp"
#include "base/shared_library.hpp"
#include "formats/input/parse_error.hpp"

namespace diorama {

Image formats::decode_png(std::string_view bytes, const MakeImage& make_image) {
  static const SharedLibrary spng("libspng.so.0");
  if (!spng) throw_load_error(ErrorKind::io, "the PNG decoder cannot be loaded: {}", spng.get_error());
  const auto check = [](int error) {
    if (error != 0) throw_parse_error("the PNG is damaged: {}", DIORAMA_IMPORT(spng, spng_strerror)(error));
  };
  constexpr std::size_t max_metadata_size = 64 << 20;
  const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> decoder(DIORAMA_IMPORT(spng, spng_ctx_new)(0),
                                                               DIORAMA_IMPORT(spng, spng_ctx_free));
  check(DIORAMA_IMPORT(spng, spng_set_chunk_limits)(decoder.get(), max_metadata_size, max_metadata_size));
  check(DIORAMA_IMPORT(spng, spng_set_png_buffer)(decoder.get(), bytes.data(), bytes.size()));
  spng_ihdr header{};
  check(DIORAMA_IMPORT(spng, spng_get_ihdr)(decoder.get(), &header));
  Image image = make_image(header.width, header.height);
  check(DIORAMA_IMPORT(spng, spng_decode_image)(decoder.get(), image.pixels.data(), 4 * image.pixels.size(),
                                                SPNG_FMT_RGBA8, SPNG_DECODE_TRNS));
  return image;
}

Result<std::string> encode_png(const Image& image) {
  if (image.width < 1 || image.height < 1 || std::ssize(image.pixels) != std::int64_t{image.width} * image.height) {
    return fail(ErrorKind::invalid_viewport, std::format("an image of {}x{} with {} pixels cannot be a PNG",
                                                         image.width, image.height, image.pixels.size()));
  }
  return png_of(image, {}, {image.width, image.height}, Effort::thorough);
}

}  // namespace diorama
