#pragma once

#include <diorama/base/error.hpp>
#include <diorama/base/image.hpp>
#include <memory>
#include <span>

namespace diorama {

/// An image and its mip levels: immutable, and cheap to copy. UV (0, 0) is the image's bottom left corner.
class Texture {
 public:
  static constexpr int max_side = 16384;

  struct Level {
    int width, height;
    int offset;  ///< Of its first texel in `texels()`.
  };

  /// No texture.
  Texture() = default;

  /// Builds the levels by averaging in linear light.
  static Result<Texture> create(Image image);

  explicit operator bool() const { return data_ != nullptr; }

  /// From the image itself down to one texel.
  std::span<const Level> levels() const;
  std::span<const Color> texels() const;

 private:
  struct Data;
  std::shared_ptr<const Data> data_;
};

}  // namespace diorama
