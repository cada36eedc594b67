#include "formats/3mf/properties.hpp"

#include "formats/assembly/draft.hpp"
#include "formats/input/scanner.hpp"

namespace diorama::formats::threemf {
namespace {

Wrap wrap_of(std::string_view style) {
  return style == "mirror" ? Wrap::mirror : style == "clamp" || style == "none" ? Wrap::clamp : Wrap::repeat;
}

}  // namespace

std::optional<Color> parse_hex_color(std::string_view text) {
  text = trimmed(text);
  const auto opaque = parse_color(text.substr(0, 7));
  if (!opaque || (text.size() != 7 && text.size() != 9)) return std::nullopt;
  const auto alpha = parse_color(std::format("0000{}", text.substr(7)));
  return Color(opaque->r, opaque->g, opaque->b, alpha ? alpha->b : 255);
}

Properties::Properties(Reading& reading, Package& package, Textures& textures, const Xml& xml) {
  for (const pugi::xml_node node : child(xml.root(), "resources").children()) {
    const Element resource = xml.element(node);
    const std::string_view kind = local_name(node.name());
    if (kind == "texture2d") {
      reading.attempt(std::format("texture {}", quote(resource.text("path"))),
                      [&] { add_texture(resource, package, textures); });
    } else if (kind == "basematerials" || kind == "colorgroup" || kind == "texture2dgroup" ||
               kind == "multiproperties") {
      std::vector<Paint> entries;
      for (const pugi::xml_node entry : node.children()) {
        if (entry.type() == pugi::node_element) entries.push_back(read_entry(resource, xml.element(entry)));
      }
      groups_[resource.index("id")] = std::move(entries);
    }
  }
}

void Properties::add_texture(const Element& texture, Package& package, Textures& textures) {
  const Array<char> bytes = package.unzip(texture.text("path"));
  const TextureMap map{.texture = textures.from_bytes({bytes.data(), bytes.size()}),
                       .wrap_u = wrap_of(texture.text("tilestyleu")),
                       .wrap_v = wrap_of(texture.text("tilestylev")),
                       .nearest = texture.text("filter") == "nearest"};
  maps_[texture.index("id")] = map;
}

Paint Properties::read_entry(const Element& group, const Element& entry) const {
  const std::string_view kind = local_name(entry.node.name());
  if (kind == "multi") return read_layers(group, entry);
  if (kind == "tex2coord") {
    const auto map = maps_.find(group.index("texid"));
    if (map == maps_.end()) return {plain_color};
    return {.uv = {entry.number("u"), entry.number("v")}, .map = &map->second};
  }
  return {parse_hex_color(entry.text(kind == "base" ? "displaycolor" : "color")).value_or(plain_color)};
}

/// Colours are laid over one another by their alphas, and a texture covers whatever is under it.
Paint Properties::read_layers(const Element& group, const Element& entry) const {
  const std::string ids(group.text("pids").substr(0, 200));
  const std::string places(entry.text("pindices"));
  Scanner id(ids, group.offset);
  Scanner place(places, entry.offset);
  Paint paint{plain_color};
  while (id.more()) {
    const auto layer_id = static_cast<std::uint32_t>(id.count());
    const Paint* layer = find(layer_id, place.more() ? static_cast<std::uint32_t>(place.count()) : 0);
    if (!layer) continue;
    const Vec4 over = to_linear(layer->color);
    paint = layer->map ? *layer
                       : Paint{from_linear({glm::mix(Vec3(to_linear(paint.color)), Vec3(over), over.a), 1}), paint.uv,
                               paint.map};
  }
  return paint;
}

const Paint* Properties::find(std::uint32_t group, std::uint32_t index) const {
  const auto entries = groups_.find(group);
  return entries != groups_.end() && index < entries->second.size() ? &entries->second[index] : nullptr;
}

}  // namespace diorama::formats::threemf
