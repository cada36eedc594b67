#include <algorithm>
#include <diorama/base/texture.hpp>
#include <format>

#include "base/parallel.hpp"

namespace diorama {

struct Texture::Data {
  Array<Level> levels;
  Array<Color> texels;
};

namespace {

/// The mean of the texels of `from` that lie under one texel of `to`; a clear texel lends no colour.
Color reduce(const Color* texels, Texture::Level from, Texture::Level to, int x, int y) {
  Vec4 weighted{0};
  Vec4 plain{0};
  float count = 0;
  for (int row = y * from.height / to.height; row < (y + 1) * from.height / to.height; ++row) {
    for (int column = x * from.width / to.width; column < (x + 1) * from.width / to.width; ++column) {
      const Vec4 texel = to_linear(texels[from.offset + row * from.width + column]);
      weighted += texel * texel.a;
      plain += texel;
      ++count;
    }
  }
  return from_linear(plain.a > 0 ? Vec4(Vec3(weighted) / plain.a, plain.a / count) : plain / count);
}

}  // namespace

Result<Texture> Texture::create(Image image) {
  if (std::min(image.width, image.height) < 1 || std::max(image.width, image.height) > max_side) {
    return fail(ErrorKind::limit,
                std::format("a texture of {}x{} is outside 1 to {} a side", image.width, image.height, max_side));
  }
  if (std::ssize(image.pixels) != image.width * image.height) {
    return fail(ErrorKind::invalid_mesh,
                std::format("a texture of {}x{} has {} pixels", image.width, image.height, image.pixels.size()));
  }

  auto data = std::make_shared<Data>(Data{{{image.width, image.height, 0}}, std::move(image.pixels)});
  for (Level last = data->levels.back(); last.width * last.height > 1; last = data->levels.back()) {
    data->levels.push_back(
        {std::max(last.width / 2, 1), std::max(last.height / 2, 1), last.offset + last.width * last.height});
  }
  data->texels.reserve(data->levels.back().offset + 1);
  data->texels.resize(data->levels.back().offset + 1);

  for (std::size_t i = 1; i < data->levels.size(); ++i) {
    const Level to = data->levels[i];
    parallel_ranges(to.height, 128, [&](std::size_t begin, std::size_t end) {
      for (int y = static_cast<int>(begin); y < static_cast<int>(end); ++y) {
        for (int x = 0; x < to.width; ++x) {
          data->texels[to.offset + y * to.width + x] = reduce(data->texels.data(), data->levels[i - 1], to, x, y);
        }
      }
    });
  }
  Texture texture;
  texture.data_ = std::move(data);
  return texture;
}

std::span<const Texture::Level> Texture::levels() const { return data_ ? data_->levels : std::span<const Level>{}; }

std::span<const Color> Texture::texels() const { return data_ ? data_->texels : std::span<const Color>{}; }

}  // namespace diorama
