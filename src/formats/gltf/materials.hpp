#pragma once

#include "formats/gltf/buffers.hpp"
#include "formats/images/textures.hpp"

namespace diorama::formats::gltf {

struct Material {
  Surface look{};
  std::optional<std::uint64_t> uv_set{};  ///< Which TEXCOORD its textures use, if it has any.
  bool is_default_white = false;          ///< It declares neither a base colour factor nor a base colour texture.
};

class Materials {
 public:
  Materials(Reading& reading, const Json& root, Buffers& buffers)
      : reading_(reading), root_(root), buffers_(buffers), textures_(reading) {}

  /// The material with this number, or if `index` is absent, a double-sided one with no colour of its own.
  const Material& get(const Json& index);

 private:
  Material read(const Json& material);
  TextureMap read_map(const Json& reference, Material& material);
  Texture read_image(const Json& image);

  Reading& reading_;
  const Json& root_;
  Buffers& buffers_;
  Textures textures_;
  std::map<const Json*, Material> materials_;
  std::map<const Json*, Texture> images_;
  std::map<Range, Texture> images_by_range_;
};

}  // namespace diorama::formats::gltf
