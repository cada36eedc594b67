#include "formats/images/textures.hpp"

#include <turbojpeg.h>
#include <webp/decode.h>

#include "formats/helper/helper.hpp"
#include "formats/helper/protocol.hpp"
#include "formats/images/png.hpp"
#include "formats/input/bytes.hpp"
#include "formats/limits.hpp"

namespace diorama::formats {
namespace {

const std::uint8_t* unsigned_data(std::string_view bytes) {
  return reinterpret_cast<const std::uint8_t*>(bytes.data());
}
std::uint8_t* channels_of(Image& image) { return reinterpret_cast<std::uint8_t*>(image.pixels.data()); }

Image decode_jpeg(std::string_view bytes, const MakeImage& make_image) {
  const std::unique_ptr<void, int (*)(tjhandle)> decoder(tjInitDecompress(), tjDestroy);
  const auto check = [&](int outcome) {
    if (outcome != 0 && tjGetErrorCode(decoder.get()) == TJERR_FATAL)
      throw_parse_error("the JPEG is damaged: {}", tjGetErrorStr2(decoder.get()));
  };
  int width = 0;
  int height = 0;
  int unused = 0;
  check(tjDecompressHeader3(decoder.get(), unsigned_data(bytes), bytes.size(), &width, &height, &unused, &unused));
  Image image = make_image(width, height);
  check(tjDecompress2(decoder.get(), unsigned_data(bytes), bytes.size(), channels_of(image), width, 0, height,
                      TJPF_RGBA, TJFLAG_LIMITSCANS));
  return image;
}

Image decode_webp(std::string_view bytes, const MakeImage& make_image) {
  int width = 0;
  int height = 0;
  if (!WebPGetInfo(unsigned_data(bytes), bytes.size(), &width, &height))
    throw_parse_error("the WebP header is damaged");
  Image image = make_image(width, height);
  if (!WebPDecodeRGBAInto(unsigned_data(bytes), bytes.size(), channels_of(image), 4 * image.pixels.size(), 4 * width)) {
    throw_parse_error("the WebP is damaged");
  }
  return image;
}

Image decode_in_helper(Reading& reading, std::string_view bytes, const MakeImage& make_image) {
  const std::string reply = run_helper(reading, {"image"}, bytes);
  std::string_view frames = reply;
  const std::string_view size = helper::take_frame(frames);
  const std::string_view pixels = helper::take_frame(frames);
  if (size.size() != 8) throw_parse_error("the image decoder gave no size");
  Image image = make_image(value_at<std::uint32_t>(&size[0]), value_at<std::uint32_t>(&size[4]));
  if (pixels.size() != 4 * image.pixels.size()) throw_parse_error("the image decoder gave too few pixels");
  std::ranges::copy(pixels, channels_of(image));
  return image;
}

Image decode(Reading& reading, std::string_view bytes, const MakeImage& make_image) {
  if (bytes.starts_with("\x89PNG")) return decode_png(bytes, make_image);
  if (bytes.starts_with("\xFF\xD8\xFF")) return decode_jpeg(bytes, make_image);
  if (bytes.starts_with("RIFF")) return decode_webp(bytes, make_image);
  return decode_in_helper(reading, bytes, make_image);
}

}  // namespace

Texture Textures::from_bytes(std::string_view bytes) {
  auto texture = Texture::create(decode(reading_, bytes, [&](std::uint32_t width, std::uint32_t height) {
    check_limit(std::max(width, height), Texture::max_side, "pixels a side");
    check_limit(texels_ + width * height, limits::texels, "pixels in all textures");
    texels_ += width * height;
    Image image{static_cast<int>(width), static_cast<int>(height)};
    // With room for the smaller levels, which then need no copy.
    image.pixels.reserve(std::size_t{width} * height * 4 / 3 + width + height);
    image.pixels.resize(std::size_t{width} * height);
    return image;
  }));
  if (!texture) throw_parse_error("{}", texture.error().message);
  return *std::move(texture);
}

Texture Textures::from_file(const std::filesystem::path& directory, const std::string& name) {
  Texture texture;
  reading_.attempt(std::format("texture {}", quote(name)), [&] {
    const std::filesystem::path path = reading_.references.find(directory, name, ReferenceKind::material);
    const auto [entry, is_new] = by_path_.try_emplace(path.lexically_normal());
    if (is_new) entry->second = from_bytes(reading_.references.open(path).text());
    texture = entry->second;
  });
  return texture;
}

}  // namespace diorama::formats
