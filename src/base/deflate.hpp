#pragma once

#include <diorama/base/image.hpp>
#include <diorama/base/size.hpp>
#include <string>

namespace diorama {

enum class Effort { quick = 1, thorough = 5 };

/// A zlib stream.
std::string zlib_compress(std::string_view bytes, Effort effort);

/// A PNG file, with 8-bit colour and alpha, of the part of an image at `corner`.
std::string png_of(const Image& image, Point corner, Size part, Effort effort);

}  // namespace diorama
