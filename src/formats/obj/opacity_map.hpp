#pragma once

#include <map>

#include "formats/reading.hpp"

namespace diorama::formats::obj {

/// An MTL `map_d` that is not the colour map's own file.
struct OpacityMap {
  TextureMap map{};
  /// `-imfchan`: r, g, b, m (alpha) or l (luminance). By default alpha if the image has any transparency, else
  /// luminance.
  char channel = 0;
};

/// A material has one texture for colour and alpha, so opacity maps are baked into the alpha of colour maps.
class OpacityMapBaker {
 public:
  explicit OpacityMapBaker(Reading& reading) : reading_(reading) {}

  /// Replaces the material's `map`, which may have no texture, and sets its `alpha` mode. Each distinct pair of maps is
  /// baked once. Rejects a model whose baked textures are past the limit on decoded bytes.
  void apply(const OpacityMap& opacity, Surface& material);

 private:
  struct BakedMap {
    TextureMap map;
    Alpha alpha;
  };
  /// The identity of a map: its texels, its wrap mode, and its scale and offset as bits.
  using MapKey = std::tuple<std::uintptr_t, Wrap, std::array<std::uint32_t, 9>>;

  BakedMap bake(const TextureMap& color, const OpacityMap& opacity);

  Reading& reading_;
  std::map<std::tuple<MapKey, MapKey, char>, BakedMap> baked_maps_;
  std::uint64_t baked_texel_count_ = 0;
};

}  // namespace diorama::formats::obj
