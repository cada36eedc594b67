#pragma once

#include <diorama/base/image.hpp>
#include <string_view>

namespace diorama::test {

/// The first sixel image in `bytes`, as libsixel reads it. Pixels that it does not paint are clear.
Image decode_sixel(std::string_view bytes);

}  // namespace diorama::test
