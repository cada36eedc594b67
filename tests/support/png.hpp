#pragma once

#include <diorama/base/image.hpp>
#include <string_view>

namespace diorama::test {

/// Decodes with libspng, which shares no code with Diorama's encoder. Throws if `bytes` are not a valid PNG file.
Image decode_png(std::string_view bytes);

}  // namespace diorama::test
