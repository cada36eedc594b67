#pragma once

#include <cstdint>
#include <diorama/base/image.hpp>
#include <functional>
#include <string_view>

namespace diorama::formats {

/// Gives a decoder an image of the size that it found in a header, or rejects that size.
using MakeImage = std::function<Image(std::uint32_t width, std::uint32_t height)>;

Image decode_png(std::string_view bytes, const MakeImage& make_image);

}  // namespace diorama::formats
