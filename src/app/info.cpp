#include "info.hpp"

#include <diorama/base/text.hpp>
#include <map>
#include <set>

#include "wording.hpp"

namespace diorama::app {
namespace {

/// A longer list ends with how many more there are. The JSON holds them all.
constexpr std::size_t most_listed = 20;

/// One look, and the number of parts that have it.
struct Material {
  std::string summary;
  std::size_t parts = 0;
};

std::string summary_of(const NodeData& node) {
  const Surface& look = node.look;
  std::string summary;
  const auto add = [&](std::string_view text) { summary.append(summary.empty() ? "" : ", ").append(text); };
  if (const auto color = node.color ? node.color : look.color) add(to_hex(*color));
  if (!node.mesh.data().colors.empty()) add("vertex colours");
  if (const Texture& texture = look.map.texture)
    add(std::format("texture {}x{}", texture.levels()[0].width, texture.levels()[0].height));
  if (look.emissive != Surface{}.emissive) add("emissive " + to_hex(look.emissive));
  if (look.opacity < 1) add(std::format("opacity {:.2g}", look.opacity));
  if (look.alpha == Alpha::mask) add("masked");
  return summary;
}

/// Looks are told apart by what their summaries say, and by their textures.
std::vector<Material> materials_of(const Scene& scene, std::span<const NamedPart> parts) {
  std::vector<Material> materials;
  std::map<std::pair<std::string, const Color*>, std::size_t> place_of;
  for (const NamedPart& part : parts) {
    std::set<std::size_t> used;
    for (const NodeId id : part.nodes) {
      const Texture& texture = scene.get(id)->look.map.texture;
      const std::string summary = summary_of(*scene.get(id));
      if (summary.empty()) continue;
      const auto [found, is_new] =
          place_of.emplace(std::pair{summary, texture ? texture.texels().data() : nullptr}, materials.size());
      if (is_new) materials.push_back({summary});
      used.insert(found->second);
    }
    for (const std::size_t place : used) ++materials[place].parts;
  }
  return materials;
}

std::string watertightness(const Measures& measures) {
  return measures.watertight() ? "yes" : "no: " + flaw_counts(measures.open_edges, measures.non_manifold_edges);
}

std::string line_for(const NamedPart& part) {
  return std::format("{} ({})", part.name.empty() ? "unnamed" : printable(part.name), contents_of({&part, 1}));
}

std::string line_for(const Material& material) {
  return std::format("{} ({})", material.summary, counted(material.parts, "part"));
}

std::string line_for(const Clip& clip) {
  return std::format("{} ({:.3g} s)", clip.name.empty() ? "unnamed" : printable(clip.name), clip.duration());
}

/// Such as `2 (east), 3 (north), 4 (height); color 7 (intensity)`.
std::string format_columns(std::span<const ColumnReference> columns) {
  std::string text;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    text += std::format("{}{}", i == 0 ? "" : i == 3 ? "; color " : ", ", columns[i].number);
    if (!columns[i].name.empty()) text += std::format(" ({})", columns[i].name);
  }
  return text;
}

std::string info_row(std::string_view label, std::string_view value) { return std::format("{:<12}{}\n", label, value); }

/// Numbered as --hide and --animation take them.
template <class T>
std::string info_rows(std::string_view label, const std::vector<T>& items) {
  const std::size_t listed = items.size() > most_listed + 1 ? most_listed : items.size();
  std::string rows;
  for (std::size_t i = 0; i < listed; ++i) {
    rows += info_row(i == 0 ? label : "", std::format("{:<{}} {}", i + 1, listed < 10 ? 1 : 2, line_for(items[i])));
  }
  return listed == items.size() ? rows
                                : rows + info_row("", std::format("and {} more", grouped(items.size() - listed)));
}

std::string json(double number) { return std::isfinite(number) ? format_shortest(number + 0.0) : "null"; }

std::string json(const glm::dvec3& point) {
  return std::format("[{}, {}, {}]", json(point.x), json(point.y), json(point.z));
}

std::string json(const std::string& text) {
  std::string escaped = "\"";
  for (const char c : printable(text)) {
    if (c == '"' || c == '\\') escaped += '\\';
    escaped += c;
  }
  return escaped + '"';
}

std::string json(const ColumnReference& column) {
  return column.name.empty() ? std::to_string(column.number) : json(column.name);
}

std::string json(const Clip& clip) {
  return std::format(R"({{"name": {}, "seconds": {}}})", json(clip.name), json(clip.duration()));
}

std::string json(const NamedPart& part) {
  return std::format(R"({{"name": {}, "triangles": {}, "lines": {}, "points": {}}})", json(part.name), part.counts[2],
                     part.counts[1], part.counts[0]);
}

std::string json(const Material& material) {
  return std::format(R"({{"summary": {}, "parts": {}}})", json(material.summary), material.parts);
}

template <class T>
std::string json(const std::vector<T>& items) {
  std::string list;
  for (const T& item : items) list += (list.empty() ? "" : ", ") + json(item);
  return '[' + list + ']';
}

}  // namespace

std::string describe(const Model& model) {
  const Measures measures = measure(model);
  std::string text;
  const auto row = [&](std::string_view label, std::string_view value) { text += info_row(label, value); };

  row("Format", model.format);
  if (!model.columns.empty()) row("Columns", format_columns(model.columns));
  if (!model.projection.empty()) row("Projection", model.projection);
  if (measures.triangles > 0) row("Triangles", grouped(measures.triangles));
  if (measures.lines > 0) row("Lines", grouped(measures.lines));
  if (measures.points > 0) row("Points", grouped(measures.points));
  if (!measures.bounds.empty()) {
    const glm::dvec3 size = measures.bounds.size();
    row("Size", std::format("{:.6g} x {:.6g} x {}", size.x, size.y, quantity(size.z, model.unit)));
    row("From", coordinates(measures.bounds.min, glm::length(size)));
    row("To", coordinates(measures.bounds.max, glm::length(size)));
  }
  if (measures.triangles > 0) {
    row("Area", quantity(measures.area, model.unit, "²"));
    if (measures.volume) row("Volume", quantity(*measures.volume, model.unit, "³"));
    row("Watertight", watertightness(measures));
  }
  const std::vector<NamedPart> parts = parts_of(model.scene);
  if (parts.size() != 1 || !parts[0].name.empty()) text += info_rows("Parts", parts);
  return text + info_rows("Materials", materials_of(model.scene, parts)) + info_rows("Clips", model.clips);
}

std::string describe_json(const Model& model) {
  const Measures measures = measure(model);
  std::string members;
  const auto member = [&](std::string_view key, std::string_view value) {
    members += std::format("{}\n  \"{}\": {}", members.empty() ? "" : ",", key, value);
  };
  member("format", json(model.format));
  member("unit", model.unit.empty() ? "null" : json(model.unit));
  member("columns", json(model.columns));
  member("projection", model.projection.empty() ? "null" : json(model.projection));
  member("triangles", std::to_string(measures.triangles));
  member("lines", std::to_string(measures.lines));
  member("points", std::to_string(measures.points));
  member("bounds", std::format(R"({{"min": {}, "max": {}}})", json(measures.bounds.min), json(measures.bounds.max)));
  member("area", json(measures.area));
  member("volume", measures.volume ? json(*measures.volume) : "null");
  member("watertight", measures.watertight() ? "true" : "false");
  member("open_edges", std::to_string(measures.open_edges));
  member("non_manifold_edges", std::to_string(measures.non_manifold_edges));
  const std::vector<NamedPart> parts = parts_of(model.scene);
  member("parts", json(parts));
  member("materials", json(materials_of(model.scene, parts)));
  member("clips", json(model.clips));
  member("warnings", json(model.warnings));
  return '{' + members + "\n}\n";
}

}  // namespace diorama::app
