#include "formats/obj/materials.hpp"

#include <algorithm>

#include "formats/assembly/draft.hpp"

namespace diorama::formats::obj {
namespace {

bool number_follows(Scanner line) { return is_any_number(line.word()); }

/// Up to three numbers; those that are missing repeat the first, or are `missing`.
Vec3 read_triple(Scanner& line, std::optional<float> missing = {}) {
  const auto first = static_cast<float>(line.number());
  Vec3 triple{first, Vec2(missing.value_or(first))};
  for (int i = 1; i < 3 && number_follows(line); ++i) triple[i] = static_cast<float>(line.number());
  return triple;
}

std::string unquoted(std::string_view name) {
  return std::string(name.size() > 1 && name.front() == '"' && name.back() == '"' ? name.substr(1, name.size() - 2)
                                                                                  : name);
}

/// Reads the options of a map into it, and its `-imfchan` into `channel`. Returns the name of its file.
std::string read_map(Scanner& line, TextureMap& map, char* channel = nullptr) {
  constexpr std::array<std::string_view, 12> with_one_word{"-blendu", "-blendv", "-bm",         "-boost",
                                                           "-cc",     "-clamp",  "-colorspace", "-imfchan",
                                                           "-mm",     "-t",      "-texres",     "-type"};
  for (Scanner ahead = line;; line = ahead) {
    const std::string option = lower_case(ahead.word());
    if (option == "-s") {
      const Vec3 scale = read_triple(ahead, 1);
      map.texture_from_uv[0].x = scale.x;
      map.texture_from_uv[1].y = scale.y;
    } else if (option == "-o") {
      map.texture_from_uv[2] = {Vec2(read_triple(ahead, 0)), 1};
    } else if (option == "-imfchan" && channel) {
      *channel = lower_case(ahead.word())[0];
    } else if (option == "-t" || option == "-mm") {
      read_triple(ahead);
    } else if (!std::ranges::contains(with_one_word, option)) {
      return unquoted(line.rest());
    } else if (is_word(ahead.word(), "on") && option == "-clamp") {
      map.wrap_u = map.wrap_v = Wrap::clamp;
    }
  }
}

/// Records the file of any map statement, whether or not that map is drawn.
void record_map_reference(References& references, const std::filesystem::path& directory, std::string_view keyword,
                          Scanner line) {
  constexpr std::array<std::string_view, 5> unprefixed_maps{"bump", "decal", "disp", "norm", "refl"};
  if (!keyword.starts_with("map_") && !std::ranges::contains(unprefixed_maps, keyword)) return;
  TextureMap unused;
  const std::string name = read_map(line, unused);
  references.record(directory, name);
  // Some exporters put the options last, as in `bump normal.png -bm 1`.
  if (const std::size_t options = name.find(" -"); options != std::string::npos)
    references.record(directory, name.substr(0, options));
}

float fraction(double value) { return value > 0 ? static_cast<float>(std::min(value, 1.0)) : 0; }

}  // namespace

void Materials::read_libraries(std::string_view names) {
  if (!libraries_.emplace(names).second) return;
  std::vector<std::string_view> files;
  const std::string lower = lower_case(names);
  for (std::size_t begin = 0, end = 0; begin < names.size(); begin = end) {
    end = std::min(lower.find(".mtl ", begin), names.size()) + 4;
    files.push_back(trimmed(names.substr(begin, end - begin)));
  }
  for (const std::string_view file : files) {
    any_missing_ |= !reading_.attempt(std::format("material library {}", quote(file)), [&] {
      read_library(reading_.references.find(reading_.path.parent_path(), unquoted(file), ReferenceKind::material));
    });
  }
}

void Materials::read_library(const std::filesystem::path& path) {
  Source source = reading_.references.open(path);
  source.decode_utf16();
  const std::string text = source.text(source.text_start());
  Material* material = nullptr;
  bool warned = false;
  for (Scanner line(text, source.text_start()); line.next_line();) {
    const std::string keyword = lower_case(line.word());
    if (keyword == "newmtl") {
      material = &materials_.insert_or_assign(std::string(line.rest()), Material{}).first->second;
      material->directory = path.parent_path();
    }
    try {
      record_map_reference(reading_.references, path.parent_path(), keyword, line);
      if (material) read_property(keyword, line, *material);
    } catch (const ParseError& parse_error) {
      if (std::exchange(warned, true)) continue;
      reading_.warn("{}: {}; lines like it were left out", path.filename().string(), source.explain(parse_error));
    }
  }
}

void Materials::read_property(const std::string& keyword, Scanner& line, Material& material) {
  Surface& look = material.look;
  if (keyword == "kd") {
    const Vec3 channels = read_triple(line);
    look.color = to_color(channels, std::max({channels.r, channels.g, channels.b}) < 2 ? 1 : 255);
  } else if (keyword == "ke") {
    look.emissive = to_color(read_triple(line));
  } else if (keyword == "ks") {
    look.specular = fraction(glm::dot(read_triple(line), Vec3(1.0F / 3)));
  } else if (keyword == "ns") {
    look.shininess = 1 + 999 * fraction((line.number() - 1) / 999);
  } else if (keyword == "illum") {
    material.highlights = line.number() >= 2;
  } else if (keyword == "d") {
    if (!number_follows(line)) line.word();  // -halo
    material.dissolve = fraction(line.number());
  } else if (keyword == "tr") {
    material.transparency = fraction(line.number());
  } else if (keyword == "map_kd") {
    material.color_file = read_map(line, look.map);
  } else if (keyword == "map_ke") {
    material.emissive_file = read_map(line, look.emissive_map);
  } else if (keyword == "map_d") {
    look.alpha = Alpha::mask;
    material.opacity_file = read_map(line, material.opacity_map.map, &material.opacity_map.channel);
  }
}

void Materials::apply_opacity_map(Material& material) {
  Surface& look = material.look;
  OpacityMap& opacity = material.opacity_map;
  opacity.map.texture = textures_.from_file(material.directory, material.opacity_file);
  // Exporters name the colour map again to select its alpha channel.
  const bool is_color_map = opacity.map.texture.texels().data() == look.map.texture.texels().data() &&
                            (opacity.channel == 0 || opacity.channel == 'm');
  if (opacity.map.texture && !is_color_map) {
    reading_.attempt(std::format("opacity map {}", quote(material.opacity_file)), [&] {
      for (const TextureMap* map : {&look.map, &opacity.map}) {
        // The bound also excludes NaN, and sums that overflow.
        const Mat3& transform = map->texture_from_uv;
        if (!(glm::length(transform[0]) + glm::length(transform[1]) + glm::length(transform[2]) < 1e9F))
          throw_parse_error("a map's -s or -o is out of range");
      }
      opacity_baker_.apply(opacity, look);
    });
  }
  // The alpha cutoff would discard all of a surface whose `d` is below it.
  if (look.opacity < 1) look.alpha = Alpha::blend;
}

void Materials::settle(Material& material) {
  Surface& look = material.look;
  // Programs disagree on which end of `d` and `Tr` is opaque, and none means a material to be invisible.
  look.opacity = material.dissolve.value_or(1 - material.transparency);
  if (look.opacity == 0) look.opacity = 1;
  // A highlight as wide as this would only wash the colour out.
  if (!material.highlights || look.shininess < 8) look.specular = 0;

  if (!material.color_file.empty()) look.map.texture = textures_.from_file(material.directory, material.color_file);
  if (!material.emissive_file.empty())
    look.emissive_map.texture = textures_.from_file(material.directory, material.emissive_file);
  // Beside a map, a black factor is a placeholder.
  if (look.map.texture && look.color == Color{0x000000}) look.color.reset();
  if (look.emissive_map.texture && look.emissive == Color{0x000000}) look.emissive = 0xffffff;
  material.has_color_map = static_cast<bool>(look.map.texture);
  if (!material.opacity_file.empty()) apply_opacity_map(material);
  any_texture_ |= look.map.texture || look.emissive_map.texture;
  material.settled = true;
}

const Surface& Materials::look(std::string_view name) {
  const auto [entry, is_new] = materials_.try_emplace(std::string(name));
  if (is_new && !name.empty() && !libraries_.empty() && !any_missing_) {
    reading_.warn("material {} is in no library, so it has the default colour", quote(name));
  }
  if (!entry->second.settled) settle(entry->second);
  return entry->second.look;
}

}  // namespace diorama::formats::obj
