#include "formats/gltf/materials.hpp"

#include <algorithm>

#include "formats/input/uri.hpp"

namespace diorama::formats::gltf {
namespace {

float fraction(double value) { return static_cast<float>(std::clamp(value, 0.0, 1.0)); }

Wrap wrap_of(const Json& code) {
  return code.count() == 33071 ? Wrap::clamp : code.count() == 33648 ? Wrap::mirror : Wrap::repeat;
}

/// glTF's v runs down the image and ours runs up, so the transform goes between two flips.
Mat3 texture_from_uv(const Json& transform) {
  const Mat3 flip{1, 0, 0, 0, -1, 0, 0, 1, 1};
  const Vec2 scale = transform["scale"].vector(Vec2{1});
  const double angle = transform["rotation"].number();
  const Vec3 across(std::cos(angle), -std::sin(angle), 0);
  const Vec3 down(std::sin(angle), std::cos(angle), 0);
  return flip * Mat3(across * scale.x, down * scale.y, Vec3(transform["offset"].vector(Vec2{0}), 1)) * flip;
}

void set_highlights(Surface& look, float roughness) {
  look.specular = (1 - roughness) * (1 - roughness) / 2;
  look.shininess = std::clamp(2 / std::pow(std::max(roughness, 0.1F), 4.0F) - 2, 8.0F, 256.0F);
}

}  // namespace

Texture Materials::read_image(const Json& image) {
  const auto [entry, is_new] = images_.try_emplace(&image);
  if (!is_new) return entry->second;
  const std::string_view uri = image["uri"].text();
  if (!uri.empty() && !uri.starts_with("data:")) {
    return entry->second = textures_.from_file(reading_.path.parent_path(), percent_decoded(uri));
  }
  Texture texture;
  reading_.attempt(std::format("the texture in {}", image.path()), [&] {
    if (!uri.empty()) {
      texture = textures_.from_bytes(buffers_.fetch(uri).text());
      return;
    }
    const Range range = buffers_.view(image.required("bufferView"));
    const auto [decoded, is_new_range] = images_by_range_.try_emplace(range);
    if (is_new_range) decoded->second = textures_.from_bytes(range.bytes());
    texture = decoded->second;
  });
  return entry->second = texture;
}

TextureMap Materials::read_map(const Json& reference, Material& material) {
  TextureMap map;
  if (!reference) return map;
  reading_.attempt(reference.path(), [&] {
    const Json& texture = root_["textures"].at(reference.required("index"));
    const Json& source = texture["source"] ? texture["source"] : texture["extensions"]["EXT_texture_webp"]["source"];
    if (!source) throw_parse_error("it has no PNG, JPEG or WebP image");
    const Json& transform = reference["extensions"]["KHR_texture_transform"];
    const std::uint64_t uv_set = transform["texCoord"].count(reference["texCoord"].count());
    if (material.uv_set.value_or(uv_set) != uv_set) throw_parse_error("it needs a second set of UVs");
    if (texture["sampler"]) {
      const Json& sampler = root_["samplers"].at(texture["sampler"]);
      map.wrap_u = wrap_of(sampler["wrapS"]);
      map.wrap_v = wrap_of(sampler["wrapT"]);
      map.nearest = sampler["magFilter"].count() == 9728;
    }
    map.texture_from_uv = texture_from_uv(transform);
    map.texture = read_image(root_["images"].at(source));
    if (map.texture) material.uv_set = uv_set;
  });
  return map;
}

Material Materials::read(const Json& material) {
  Material result;
  Surface& look = result.look;
  const Json& extensions = material["extensions"];
  const Json& glossy = extensions["KHR_materials_pbrSpecularGlossiness"];
  const Json& metallic = material["pbrMetallicRoughness"];

  const Json& factor = glossy ? glossy["diffuseFactor"] : metallic["baseColorFactor"];
  const Vec4 base = factor.vector(Vec4{1});
  if (factor) look.color = from_linear({Vec3(base), 1});
  const Json& base_texture = glossy ? glossy["diffuseTexture"] : metallic["baseColorTexture"];
  look.map = read_map(base_texture, result);
  result.is_default_white = !factor && !base_texture;
  look.sides = material["doubleSided"].flag() ? Sides::both : Sides::front;
  set_highlights(look,
                 fraction(glossy ? 1 - glossy["glossinessFactor"].number(1) : metallic["roughnessFactor"].number(1)));
  look.lit = !extensions["KHR_materials_unlit"];

  const std::string_view mode = material["alphaMode"].text();
  look.alpha = mode == "BLEND" ? Alpha::blend : mode == "MASK" ? Alpha::mask : Alpha::opaque;
  look.alpha_cutoff = static_cast<float>(material["alphaCutoff"].number(0.5));
  if (look.alpha != Alpha::opaque) look.opacity = fraction(base.a);
  if (!look.lit) return result;  // KHR_materials_unlit uses only the base colour.

  // Without the texture that says where, the whole surface would glow.
  look.emissive_map = read_map(material["emissiveTexture"], result);
  if (look.emissive_map.texture || !material["emissiveTexture"]) {
    const double strength = extensions["KHR_materials_emissive_strength"]["emissiveStrength"].number(1);
    look.emissive = from_linear({material["emissiveFactor"].vector(Vec3{0}) * static_cast<float>(strength), 1});
  }
  return result;
}

const Material& Materials::get(const Json& index) {
  static const Material plain;
  if (!index) return plain;
  const Json& material = root_["materials"].at(index);
  const auto known = materials_.find(&material);
  return known != materials_.end() ? known->second : materials_.emplace(&material, read(material)).first->second;
}

}  // namespace diorama::formats::gltf
