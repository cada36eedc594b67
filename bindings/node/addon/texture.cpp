#include "texture.hpp"

#include <format>

#include "values.hpp"

namespace diorama::node {
namespace {

/// `one` is the value of a full channel.
template <class Number>
Image read_image(Napi::Object source, float one) {
  Image image{field<int>(source, "width"), field<int>(source, "height")};
  const int channels = std::clamp(field<int>(source, "channels"), 1, 4);
  const bool srgb = field<bool>(source, "srgb");
  const bool top_first = field<bool>(source, "flipY");
  const auto data = field<std::span<const Number>>(source, "data");
  const std::int64_t count = std::int64_t{image.width} * image.height;
  if (image.width < 1 || image.height < 1 || std::ssize(data) / channels < count) {
    throw Failure{{ErrorKind::invalid_mesh, std::format("its texture of {}x{} in {} channels has {} values",
                                                        image.width, image.height, channels, data.size())}};
  }

  const auto byte = [](float value) { return std::lround(value > 0 ? std::min(value, 1.0F) * 255 : 0); };
  image.pixels.resize(count);
  const Number* next = data.data();
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      Vec4 texel{0, 0, 0, 1};
      for (int i = 0; i < channels; ++i) texel[i] = *next++ / one;
      image.at(x, top_first ? y : image.height - 1 - y) =
          srgb ? Color(byte(texel.r), byte(texel.g), byte(texel.b), byte(texel.a)) : from_linear(texel);
    }
  }
  return image;
}

}  // namespace

Texture read_texture(Napi::Object source) {
  const bool floats = field<Napi::TypedArray>(source, "data").TypedArrayType() == napi_float32_array;
  return checked(Texture::create(floats ? read_image<float>(source, 1) : read_image<std::uint8_t>(source, 255)));
}

}  // namespace diorama::node
