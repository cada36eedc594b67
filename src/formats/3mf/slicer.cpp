#include "formats/3mf/slicer.hpp"

#include <algorithm>
#include <charconv>

#include "formats/3mf/properties.hpp"
#include "formats/input/json.hpp"
#include "formats/input/scanner.hpp"

namespace diorama::formats::threemf {
namespace {

std::string unzip_text(Package& package, std::string_view name) {
  if (!package.contains(name)) return {};
  const Array<char> bytes = package.unzip(name);
  return {bytes.data(), bytes.size()};
}

/// A painted triangle is a tree in hexadecimal digits, read from the last. The low two bits of a digit say how many
/// sides are split, which gives one more child than that. In a leaf the high two are the filament: 0 for the part's
/// own, and 3 for "add the next digit".
class PaintTree {
 public:
  explicit PaintTree(std::string_view code) : code_(code) { read(1, 0); }

  std::size_t main_filament() const { return std::ranges::max_element(shares_) - shares_.begin(); }

 private:
  unsigned digit() {
    unsigned value = 0;
    if (code_.empty()) return value;
    std::from_chars(&code_.back(), &code_.back() + 1, value, 16);
    code_.remove_suffix(1);
    return value;
  }

  void read(float share, int depth) {
    const unsigned first = digit();
    const unsigned splits = first & 3;
    if (splits == 0 || depth == 64) {
      shares_[first >> 2 == 3 ? 3 + digit() : first >> 2] += share;
      return;
    }
    for (unsigned i = 0; i <= splits; ++i) read(share / static_cast<float>(splits + 1), depth + 1);
  }

  std::string_view code_;
  std::array<float, 19> shares_{};
};

}  // namespace

Slicer::Slicer(Reading& reading, Package& package) {
  reading.attempt("the slicer's list of filaments", [&] {
    read_bambu_filaments(package);
    read_prusa_filaments(package);
  });
  otherwise_.color = filament(1);
  for (const char* name : {"Metadata/model_settings.config", "Metadata/Slic3r_PE_model.config"}) {
    if (package.contains(name))
      reading.attempt("the slicer's list of parts", [&] { read_objects(reading, Xml(package, name)); });
  }
}

void Slicer::read_bambu_filaments(Package& package) {
  std::string text = unzip_text(package, "Metadata/project_settings.config");
  if (text.empty()) return;
  // A value takes at least two bytes of text.
  package.charge_memory(text.size() / 2 * sizeof(Json), "its JSON values");
  const auto project = Json::parse(std::move(text), 0);
  for (const Json& color : (*project)["filament_colour"].items()) filaments_.push_back(parse_hex_color(color.text()));
}

void Slicer::read_prusa_filaments(Package& package) {
  const std::string text = unzip_text(package, "Metadata/Slic3r_PE.config");
  // An extruder's colour, where it has one, wins over its filament's.
  for (const std::string_view key : {"; filament_colour = ", "; extruder_colour = "}) {
    const std::size_t start = text.find(key);
    if (start == std::string::npos) continue;
    std::string_view list = std::string_view(text).substr(start + key.size());
    list = list.substr(0, list.find_first_of("\r\n"));
    for (std::size_t i = 0; !list.empty(); ++i) {
      const std::string_view entry = list.substr(0, list.find(';'));
      filaments_.resize(std::max(filaments_.size(), i + 1));
      if (const std::size_t hash = entry.find('#'); hash != std::string_view::npos)
        filaments_[i] = parse_hex_color(entry.substr(hash, 7));
      list.remove_prefix(std::min(list.size(), entry.size() + 1));
    }
  }
}

PartSettings Slicer::read_part(Reading& reading, pugi::xml_node node, PartSettings part) const {
  const auto value = [&](const char* key) {
    return node.find_child_by_attribute("metadata", "key", key).attribute("value");
  };
  if (value("name")) part.name = value("name").value();
  if (const auto color = filament(value("extruder").as_uint())) part.color = color;
  const std::string_view type = node.attribute("subtype").as_string(value("volume_type").as_string("normal_part"));
  part.printed = (type == "normal_part" || type == "ModelPart") && !value("modifier").as_bool();
  if (type == "negative_part" || type == "NegativeVolume") {
    reading.warn("negative part {} was left out, and is not cut from the model", quote(part.name));
  }
  return part;
}

void Slicer::read_objects(Reading& reading, const Xml& xml) {
  for (const pugi::xml_node node : xml.root().children("object")) {
    const PartSettings whole = read_part(reading, node, otherwise_);
    ObjectSettings& object = objects_[node.attribute("id").as_uint()] = {whole};
    for (const pugi::xml_node part : node.children("part"))
      object.parts.emplace(part.attribute("id").as_uint(), read_part(reading, part, whole));
    for (const pugi::xml_node volume : node.children("volume")) {
      object.volumes.push_back({read_part(reading, volume, whole), volume.attribute("firstid").as_uint(),
                                volume.attribute("lastid").as_uint()});
    }
  }
}

std::optional<Color> Slicer::filament(std::size_t number) const {
  if (number < 1 || number > filaments_.size() || !filaments_[number - 1]) return std::nullopt;
  const Color color = *filaments_[number - 1];
  return Color(color.r, color.g, color.b);
}

const ObjectSettings& Slicer::settings(std::uint32_t object) const {
  const auto found = objects_.find(object);
  return found == objects_.end() ? otherwise_ : found->second;
}

std::optional<Color> Slicer::painted(std::string_view code) const { return filament(PaintTree(code).main_filament()); }

}  // namespace diorama::formats::threemf
