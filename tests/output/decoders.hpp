#pragma once

#include <diorama/base/image.hpp>
#include <map>
#include <string>

#include "support/png.hpp"

// Readers of what Diorama writes, which share no code with it.

namespace diorama::test {

std::string from_base64(std::string_view text);

struct KittyImage {
  std::map<std::string, std::string> keys;
  Image image;
};

/// The first image that `bytes` transmit. Shared memory is read and unlinked, as a terminal does.
KittyImage from_kitty(std::string_view bytes);

/// What tmux passes on of `bytes`, and what it draws itself.
std::pair<std::string, std::string> through_tmux(std::string_view bytes);

struct Gif {
  std::vector<Image> frames;
  std::vector<int> hundredths;
};

/// Each frame as it is seen, after those before it.
Gif from_gif(std::string_view bytes);

/// The largest difference in any channel. Clear pixels are alike whatever their colour.
int largest_error(const Image& a, const Image& b);

}  // namespace diorama::test
