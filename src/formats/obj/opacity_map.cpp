#include "formats/obj/opacity_map.hpp"

#include <algorithm>
#include <bit>

#include "base/parallel.hpp"

namespace diorama::formats::obj {
namespace {

/// The full-size level; empty if there is no texture.
std::span<const Color> get_base_texels(const Texture& texture) {
  if (!texture) return {};
  return texture.texels().first(static_cast<std::size_t>(texture.levels()[0].width) * texture.levels()[0].height);
}

/// Reads a map at the texel centres of another texture.
class MapResampler {
 public:
  MapResampler(const TextureMap& map, const Mat3& source_from_target)
      : texels_(get_base_texels(map.texture)),
        size_(map.texture ? glm::ivec2(map.texture.levels()[0].width, map.texture.levels()[0].height) : glm::ivec2(1)),
        source_from_target_(source_from_target),
        clamps_(map.wrap_u == Wrap::clamp) {}

  /// The target size that keeps all of the source's detail.
  glm::ivec2 get_required_size() const {
    const Vec2 scale{source_from_target_[0].x, source_from_target_[1].y};
    return glm::clamp(glm::ceil(Vec2(size_) * glm::abs(scale)), Vec2(1), glm::max(Vec2(size_), Vec2(2048)));
  }

  /// Bilinear. White if the map has no texture.
  Color sample(glm::ivec2 target_texel, glm::ivec2 target_size) const {
    if (texels_.empty()) return 0xffffff;
    if (target_size == size_ && source_from_target_ == Mat3{1}) return fetch_texel(target_texel);
    const Vec2 center = (Vec2(target_texel) + 0.5F) / Vec2(target_size);
    Vec2 uv = source_from_target_ * Vec3(center.x, 1 - center.y, 1);
    uv = clamps_ ? glm::clamp(uv, 0.0F, 1.0F) : glm::fract(uv);
    const Vec2 position = Vec2(uv.x, 1 - uv.y) * Vec2(size_) - 0.5F;
    const glm::ivec2 corner = glm::floor(position);
    const Vec2 weight = position - Vec2(corner);
    const auto fetch_channels = [&](int x, int y) {
      const Color texel = fetch_texel(corner + glm::ivec2(x, y));
      return Vec4(texel.r, texel.g, texel.b, texel.a);
    };
    const glm::vec<4, std::uint8_t> mixed =
        glm::mix(glm::mix(fetch_channels(0, 0), fetch_channels(1, 0), weight.x),
                 glm::mix(fetch_channels(0, 1), fetch_channels(1, 1), weight.x), weight.y) +
        0.5F;
    return {mixed.r, mixed.g, mixed.b, mixed.a};
  }

 private:
  Color fetch_texel(glm::ivec2 texel) const {
    texel = glm::clamp(texel, glm::ivec2(0), size_ - 1);
    return texels_[static_cast<std::size_t>(texel.y) * size_.x + texel.x];
  }

  std::span<const Color> texels_;
  glm::ivec2 size_;
  Mat3 source_from_target_;
  bool clamps_;
};

std::uint8_t extract_channel(Color color, char channel) {
  switch (channel) {
    case 'r': return color.r;
    case 'g': return color.g;
    case 'b': return color.b;
    case 'm': return color.a;
    default: return (54 * color.r + 183 * color.g + 19 * color.b) / 256;  // Rec. 709 luma
  }
}

/// A cutout is partly transparent only along its edges. Anything else, such as glass or smoke, must be blended.
Alpha choose_alpha_mode(std::span<const Color> texels) {
  const auto visible_count = std::ranges::count_if(texels, [](Color texel) { return texel.a >= 16; });
  const auto opaque_count = std::ranges::count_if(texels, [](Color texel) { return texel.a >= 240; });
  return 4 * opaque_count >= 3 * visible_count ? Alpha::mask : Alpha::blend;
}

}  // namespace

void OpacityMapBaker::apply(const OpacityMap& opacity, Surface& material) {
  const auto make_key = [](const TextureMap& map) {
    return MapKey{std::bit_cast<std::uintptr_t>(map.texture.texels().data()), map.wrap_u,
                  std::bit_cast<std::array<std::uint32_t, 9>>(map.texture_from_uv)};
  };
  const std::tuple key{make_key(material.map), make_key(opacity.map), opacity.channel};
  auto entry = baked_maps_.find(key);
  if (entry == baked_maps_.end()) entry = baked_maps_.emplace(key, bake(material.map, opacity)).first;
  material.map = entry->second.map;
  material.alpha = entry->second.alpha;
}

OpacityMapBaker::BakedMap OpacityMapBaker::bake(const TextureMap& color, const OpacityMap& opacity) {
  // Maps with different transforms are baked over the unit square of the UVs.
  TextureMap result = color.texture ? color : opacity.map;
  const bool shares_transform = result.texture_from_uv == opacity.map.texture_from_uv;
  if (!shares_transform) result.texture_from_uv = Mat3{1};
  const MapResampler colors(color, shares_transform ? Mat3{1} : color.texture_from_uv);
  const MapResampler opacities(opacity.map, shares_transform ? Mat3{1} : opacity.map.texture_from_uv);

  // One large image that many materials pair with small ones must not be copied for each at its full size.
  constexpr std::uint64_t upsampling_texel_budget = 1 << 24;
  const bool upsamples = !color.texture || baked_texel_count_ < upsampling_texel_budget;
  const glm::ivec2 size = upsamples ? glm::max(colors.get_required_size(), opacities.get_required_size())
                                    : glm::min(colors.get_required_size(), opacities.get_required_size());
  const std::size_t texel_count = static_cast<std::size_t>(size.x) * size.y;
  reading_.spend_bytes(texel_count * sizeof(Color));
  baked_texel_count_ += texel_count;

  char channel = opacity.channel;
  if (channel == 0)
    channel = std::ranges::any_of(get_base_texels(opacity.map.texture), [](Color texel) { return texel.a < 255; })
                  ? 'm'
                  : 'l';
  Image image{size.x, size.y, Array<Color>(texel_count)};
  parallel_ranges(size.y, 128, [&](std::size_t begin, std::size_t end) {
    for (int y = static_cast<int>(begin); y < static_cast<int>(end); ++y) {
      for (int x = 0; x < size.x; ++x) {
        image.at(x, y) = colors.sample({x, y}, size);
        image.at(x, y).a = extract_channel(opacities.sample({x, y}, size), channel);
      }
    }
  });
  const Alpha alpha = choose_alpha_mode(image.pixels);
  auto texture = Texture::create(std::move(image));
  if (!texture) throw_parse_error("{}", texture.error().message);
  result.texture = *std::move(texture);
  return {std::move(result), alpha};
}

}  // namespace diorama::formats::obj
