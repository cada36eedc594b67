#include <algorithm>

#include "formats/gltf/nodes.hpp"

namespace diorama::formats::gltf {
namespace {

Light read_light(const Json& light) {
  const Color color = from_linear({light["color"].vector(Vec3{1}), 1});
  const auto positive = [](const Json& number, double otherwise) {
    return static_cast<float>(std::max(number.number(otherwise), 0.0));
  };
  const float intensity = positive(light["intensity"], 1);
  const float range = positive(light["range"], 0);
  const std::string_view type = light["type"].text();
  if (type == "directional") return DirectionalLight{.color = color, .intensity = intensity};
  if (type == "point") return PointLight{.color = color, .intensity = intensity, .range = range};
  if (type != "spot") light.fault("is not a directional, point or spot light");
  return SpotLight{.color = color,
                   .intensity = intensity,
                   .range = range,
                   .inner_degrees = glm::degrees(positive(light["spot"]["innerConeAngle"], 0)),
                   .outer_degrees = std::max(glm::degrees(positive(light["spot"]["outerConeAngle"], pi / 4)), 0.1F)};
}

float& intensity_of(Light& light) {
  return std::visit([](auto& each) -> float& { return each.intensity; }, light);
}

struct Lamp {
  Node node;
  Light light;
  Vec3 position;
};

/// Files give lights in lux and candela, and leave exposure to the viewer. This keeps their proportions and scales them
/// to light the middle of the model fully. A little fill light stands in for the surroundings that they assume.
void add_exposed(Reading& reading, std::vector<Lamp>& lamps, const Box& bounds) {
  double brightest = 0;
  double total = 0;
  for (Lamp& lamp : lamps) {
    const double distance = std::max(glm::distance(lamp.position, bounds.center()), glm::length(bounds.size()) / 4);
    const bool fades = !std::holds_alternative<DirectionalLight>(lamp.light) && distance > 0;
    const double arriving = intensity_of(lamp.light) / (fades ? distance * distance : 1);
    brightest = std::max(brightest, arriving);
    total += arriving;
  }
  if (!(brightest > 0)) return;
  // Of lights all round it, a surface gets about a third.
  const double exposure = 1 / std::max(brightest, total / 3);
  for (Lamp& lamp : lamps) {
    intensity_of(lamp.light) = static_cast<float>(std::min(intensity_of(lamp.light) * exposure, 1e30));
    lamp.node.edit([&](NodeData& data) { data.light = lamp.light; });
  }
  reading.add_node({.name = "fill light", .light = HemisphereLight{.ground = {0x909090}, .intensity = 0.2F}});
}

Camera read_camera(const Json& description, const Mat4& world_from_camera, const Box& bounds) {
  const bool parallel = description["type"].text() == "orthographic";
  const Json& lens = description.required(parallel ? "orthographic" : "perspective");
  const Vec3 eye = world_from_camera[3];
  const Vec3 forward = -unit(world_from_camera[2]);
  // The target is where an orbit turns: level with the middle of the model.
  const float reach = std::max(glm::dot(bounds.center() - eye, forward), glm::length(bounds.size()) / 10);
  Camera camera{.eye = eye, .target = eye + forward * reach, .up = unit(world_from_camera[1])};
  if (parallel) {
    camera.lens = Orthographic{static_cast<float>(2 * std::abs(lens.required("ymag").number()))};
  } else {
    camera.lens = Perspective{static_cast<float>(glm::degrees(lens.required("yfov").number()))};
  }
  if (lens["znear"]) camera.near = lens["znear"].number();
  if (lens["zfar"]) camera.far = lens["zfar"].number();
  if (const auto valid = camera.validate(); !valid) throw_parse_error("{}", valid.error().message);
  return camera;
}

}  // namespace

void add_lights_and_cameras(Reading& reading, const Json& root, std::span<const Placement> placements) {
  const Json& lights = root["extensions"]["KHR_lights_punctual"]["lights"];
  if (!lights && !root["cameras"]) return;
  const Box bounds = visible_bounds(reading.model.scene);
  std::vector<Lamp> lamps;
  for (const Json& node : root["nodes"].items()) {
    const Node& placed = placements[node.index()].node;
    if (!placed) continue;
    if (const Json& index = node["extensions"]["KHR_lights_punctual"]["light"];
        index && placements[node.index()].is_visible) {
      reading.attempt(std::format("the light of {}", node.path()),
                      [&] { lamps.push_back({placed, read_light(lights.at(index)), (*placed.world_from_node())[3]}); });
    }
    if (const Json& index = node["camera"]) {
      reading.attempt(std::format("the camera of {}", node.path()), [&] {
        reading.model.cameras.push_back(read_camera(root["cameras"].at(index), *placed.world_from_node(), bounds));
      });
    }
  }
  add_exposed(reading, lamps, bounds);
}

}  // namespace diorama::formats::gltf
