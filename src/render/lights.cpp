#include "render/lights.hpp"

#include <algorithm>

#include "base/overloaded.hpp"
#include "scene/pose.hpp"

namespace diorama {
namespace {

/// A warm key from the upper left, a cool fill from the right, and enough sky that no side sinks into a dark
/// background. They sum to about 1, so that no side washes out into a light one.
constexpr std::array<Light, 3> studio{
    HemisphereLight{.sky = {0xe4ecff}, .ground = {0xd0c4b8}, .intensity = 0.15F, .space = Space::camera},
    DirectionalLight{.toward = {-0.55F, 0.65F, 0.7F}, .color = {0xfffaf2}, .intensity = 0.88F, .space = Space::camera},
    DirectionalLight{.toward = {0.9F, -0.1F, 0.25F}, .color = {0xd0deff}, .intensity = 0.16F, .space = Space::camera},
};

Vec3 linear(Color color, float intensity) { return Vec3(to_linear(color)) * intensity; }

}  // namespace

std::optional<std::string_view> fault_of(const Light& light) {
  return std::visit(
      [](const auto& each) -> std::optional<std::string_view> {
        if (!(each.intensity >= 0) || std::isinf(each.intensity))
          return "a light's intensity must be finite and not negative";
        bool aimed = true;
        if constexpr (requires { each.up; }) aimed = is_direction(each.up);
        if constexpr (requires { each.toward; }) aimed = is_direction(each.toward);
        if constexpr (requires { each.direction; }) {
          aimed = is_direction(each.direction);
          if (!(each.inner_degrees >= 0 && each.outer_degrees > 0)) return "a spot light's angles must be positive";
        }
        if constexpr (requires { each.position; }) {
          if (!is_finite(each.position) || !(each.range >= 0))
            return "a light's position must be finite, and its range not negative";
        }
        if (!aimed) return "a light has no direction";
        return {};
      },
      light);
}

void Lights::add(const Light& light, const Mat4& space_from_light, const Mat4& view_from_world) {
  const auto view_from_light = [&](Space space) {
    return space == Space::camera ? space_from_light : view_from_world * space_from_light;
  };
  const auto direction = [&](Vec3 v, Space space) { return unit(Mat3(view_from_light(space)) * v); };
  const auto add_local = [&](const auto& lamp) -> Local& {
    return local.emplace_back(Local{transform_point(view_from_light(lamp.space), lamp.position),
                                    linear(lamp.color, lamp.intensity), Vec3{0},
                                    lamp.range > 0 ? 1 / (lamp.range * lamp.range) : 0, 0, 1});
  };
  std::visit(
      Overloaded{[&](const AmbientLight& all) { ambient += linear(all.color, all.intensity); },
                 [&](const HemisphereLight& dome) {
                   const Vec3 sky = linear(dome.sky, dome.intensity / 2);
                   const Vec3 ground = linear(dome.ground, dome.intensity / 2);
                   ambient += sky + ground;
                   sky_from_normal += glm::outerProduct(sky - ground, direction(dome.up, dome.space));
                 },
                 [&](const DirectionalLight& sun) {
                   distant.push_back({direction(sun.toward, sun.space), linear(sun.color, sun.intensity)});
                 },
                 [&](const PointLight& lamp) { add_local(lamp); },
                 [&](const SpotLight& spot) {
                   const auto cosine = [](float degrees) { return std::cos(glm::radians(std::min(degrees, 180.0F))); };
                   Local& lamp = add_local(spot);
                   lamp.backward = -direction(spot.direction, spot.space);
                   lamp.cone_scale = 1 / std::max(cosine(spot.inner_degrees) - cosine(spot.outer_degrees), 1e-3F);
                   lamp.cone_offset = -cosine(spot.outer_degrees) * lamp.cone_scale;
                 }},
      light);
}

Result<> Lights::collect(const Lighting& lighting, std::span<const PlacedNode> nodes, const Mat4& view_from_world) {
  ambient = Vec3{0};
  sky_from_normal = Mat3{0};
  distant.clear();
  local.clear();
  flat = std::holds_alternative<FlatLight>(lighting);
  const auto add_all = [&](std::span<const Light> lights) {
    for (const Light& light : lights) add(light, Mat4{1}, view_from_world);
  };

  if (const auto* one = std::get_if<FlatLight>(&lighting)) {
    add_all(std::array<Light, 2>{
        AmbientLight{.intensity = std::clamp(one->ambient, 0.0F, 1.0F)},
        DirectionalLight{
            .toward = one->toward, .intensity = std::clamp(one->diffuse, 0.0F, 1.0F), .space = one->space}});
  } else if (const auto* lights = std::get_if<std::vector<Light>>(&lighting)) {
    add_all(*lights);
  } else if (std::holds_alternative<SceneLights>(lighting)) {
    bool has_own = false;
    for (const PlacedNode& node : nodes) {
      if (!node.data->light) continue;
      if (const auto cause = fault_of(*node.data->light)) return node_fault(node, *cause);
      if (node.visible) add(*node.data->light, node.world_from_node, view_from_world);
      has_own = true;
    }
    if (!has_own) add_all(studio);
  }
  return {};
}

}  // namespace diorama
