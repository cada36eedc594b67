#pragma once

#include <map>
#include <set>

#include "formats/images/textures.hpp"
#include "formats/input/scanner.hpp"
#include "formats/obj/opacity_map.hpp"
#include "formats/reading.hpp"

namespace diorama::formats::obj {

/// The materials of an OBJ file's MTL libraries. Whatever is wrong with them costs only a warning.
class Materials {
 public:
  explicit Materials(Reading& reading) : reading_(reading), textures_(reading), opacity_baker_(reading) {}

  /// `names` is one name, perhaps with spaces in it, or several.
  void read_libraries(std::string_view names);

  /// Loads the material's textures on first use.
  const Surface& look(std::string_view name);

  /// Whether the material, which `look` must have been asked for, has loaded a `map_Kd`.
  bool has_color_map(std::string_view name) const { return materials_.find(name)->second.has_color_map; }

  /// Whether any look that was asked for has a texture.
  bool any_texture() const { return any_texture_; }

 private:
  struct Material {
    Surface look{};
    std::filesystem::path directory{};
    std::string color_file{}, emissive_file{}, opacity_file{};
    OpacityMap opacity_map{};
    std::optional<float> dissolve{};
    float transparency = 0;
    bool highlights = true;
    bool has_color_map = false;
    bool settled = false;
  };

  void read_library(const std::filesystem::path& path);
  static void read_property(const std::string& keyword, Scanner& line, Material& material);
  void settle(Material& material);
  void apply_opacity_map(Material& material);

  Reading& reading_;
  Textures textures_;
  OpacityMapBaker opacity_baker_;
  std::map<std::string, Material, std::less<>> materials_;
  std::set<std::string> libraries_;
  bool any_missing_ = false;
  bool any_texture_ = false;
};

}  // namespace diorama::formats::obj
