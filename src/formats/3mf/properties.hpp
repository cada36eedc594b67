#pragma once

#include "formats/3mf/xml.hpp"
#include "formats/images/textures.hpp"

namespace diorama::formats::threemf {

/// `#RRGGBB` or `#RRGGBBAA`.
std::optional<Color> parse_hex_color(std::string_view text);

/// How one corner of a triangle looks.
struct Paint {
  Color color{0xffffff};
  Vec2 uv{0};
  const TextureMap* map = nullptr;
};

/// The colours, materials and textures that one model file lists.
class Properties {
 public:
  Properties(Reading& reading, Package& package, Textures& textures, const Xml& xml);

  /// Null if there is no such group, or no such entry in it.
  const Paint* find(std::uint32_t group, std::uint32_t index) const;

 private:
  void add_texture(const Element& texture, Package& package, Textures& textures);
  Paint read_entry(const Element& group, const Element& entry) const;
  Paint read_layers(const Element& group, const Element& entry) const;

  std::map<std::uint32_t, TextureMap> maps_;
  std::map<std::uint32_t, std::vector<Paint>> groups_;
};

}  // namespace diorama::formats::threemf
