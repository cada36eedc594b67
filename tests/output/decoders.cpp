#include "output/decoders.hpp"

#include <gif_lib.h>
#include <gtest/gtest.h>
#include <zlib.h>

#include <cstring>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace diorama::test {
namespace {

Image blank(int width, int height) {
  return {width, height, Array<Color>(static_cast<std::size_t>(width) * height, Color{})};
}

std::string take_shared(const std::string& name) {
  const std::string path = "/dev/shm" + name;
  std::ostringstream bytes;
  bytes << std::ifstream(path).rdbuf();
  EXPECT_TRUE(std::filesystem::remove(path));
  return bytes.str();
}

}  // namespace

std::string from_base64(std::string_view text) {
  constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  EXPECT_EQ(text.size() % 4, 0);
  std::string bytes;
  unsigned bits = 0, count = 0;
  for (const char digit : text.substr(0, text.find('='))) {
    bits = bits << 6 | alphabet.find(digit);
    count += 6;
    if (count >= 8) bytes += static_cast<char>(bits >> (count -= 8));
  }
  return bytes;
}

KittyImage from_kitty(std::string_view bytes) {
  KittyImage found;
  std::string payload;
  do {
    bytes.remove_prefix(bytes.find("\x1b_G") + 3);
    const std::size_t middle = bytes.find(';'), end = bytes.find("\x1b\\");
    std::istringstream pairs{std::string(bytes.substr(0, middle))};
    for (std::string pair; std::getline(pairs, pair, ',');) found.keys[pair.substr(0, 1)] = pair.substr(2);
    EXPECT_LE(end - middle - 1, 4096);
    payload += from_base64(bytes.substr(middle + 1, end - middle - 1));
  } while (found.keys["m"] == "1");

  found.image = blank(std::stoi(found.keys["s"]), std::stoi(found.keys["v"]));
  uLongf size = 4 * found.image.pixels.size();
  auto* const out = reinterpret_cast<Bytef*>(found.image.pixels.data());
  if (found.keys["t"] == "s") {
    const std::string shared = take_shared(payload);
    size = shared.copy(reinterpret_cast<char*>(out), size);
  } else {
    EXPECT_EQ(uncompress(out, &size, reinterpret_cast<const Bytef*>(payload.data()), payload.size()), Z_OK);
  }
  EXPECT_EQ(size, 4 * found.image.pixels.size());
  return found;
}

std::pair<std::string, std::string> through_tmux(std::string_view bytes) {
  std::string passed, drawn;
  for (bool inside = false; !bytes.empty(); bytes.remove_prefix(1)) {
    if (!inside && bytes.starts_with("\x1bPtmux;")) {
      inside = true;
      bytes.remove_prefix(6);
      continue;
    }
    if (inside && bytes[0] == '\x1b') {
      bytes.remove_prefix(1);
      inside = bytes[0] != '\\';
      if (!inside) continue;
    }
    (inside ? passed : drawn) += bytes[0];
  }
  return {passed, drawn};
}

Gif from_gif(std::string_view bytes) {
  const auto feed = [](GifFileType* file, GifByteType* out, int count) {
    auto& rest = *static_cast<std::string_view*>(file->UserData);
    const std::size_t copied = rest.copy(reinterpret_cast<char*>(out), count);
    rest.remove_prefix(copied);
    return static_cast<int>(copied);
  };
  GifFileType* const file = DGifOpen(&bytes, feed, nullptr);
  EXPECT_EQ(DGifSlurp(file), GIF_OK);
  Gif gif;
  Image canvas = blank(file->SWidth, file->SHeight);
  for (int i = 0; i < file->ImageCount; ++i) {
    GraphicsControlBlock control{};
    DGifSavedExtensionToGCB(file, i, &control);
    const GifImageDesc& area = file->SavedImages[i].ImageDesc;
    for (int p = 0; p < area.Width * area.Height; ++p) {
      const int entry = file->SavedImages[i].RasterBits[p];
      if (entry == control.TransparentColor) continue;
      const GifColorType color = file->SColorMap->Colors[entry];
      canvas.at(area.Left + p % area.Width, area.Top + p / area.Width) = {color.Red, color.Green, color.Blue};
    }
    gif.frames.push_back(canvas);
    gif.hundredths.push_back(control.DelayTime);
    for (int p = 0; control.DisposalMode == DISPOSE_BACKGROUND && p < area.Width * area.Height; ++p)
      canvas.at(area.Left + p % area.Width, area.Top + p / area.Width) = {};
  }
  DGifCloseFile(file, nullptr);
  return gif;
}

int largest_error(const Image& a, const Image& b) {
  if (a.width != b.width || a.height != b.height) return 1000;
  int error = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i) {
    const Color p = a.pixels[i], q = b.pixels[i];
    if (p.a != 0 || q.a != 0)
      error = std::max({error, std::abs(p.r - q.r), std::abs(p.g - q.g), std::abs(p.b - q.b), std::abs(p.a - q.a)});
  }
  return error;
}

}  // namespace diorama::test
