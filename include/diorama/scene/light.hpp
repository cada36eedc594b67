#pragma once

#include <array>
#include <diorama/base/color.hpp>
#include <diorama/base/math.hpp>
#include <string_view>
#include <variant>

namespace diorama {

/// What a light's directions and positions are relative to. The camera looks along its own -z, with y up.
enum class Space { world, camera };

// Lights add in linear light. At intensity 1, a white light that falls squarely on a surface shows its very colour.

struct AmbientLight {
  Color color{0xffffff};
  float intensity = 1;

  bool operator==(const AmbientLight&) const = default;
};

/// One colour from above and another from below.
struct HemisphereLight {
  Color sky{0xffffff};
  Color ground{0x000000};
  float intensity = 1;
  Vec3 up = axis::y;
  Space space = Space::world;

  bool operator==(const HemisphereLight&) const = default;
};

struct DirectionalLight {
  Vec3 toward = axis::z;  ///< From the surface to the light.
  Color color{0xffffff};
  float intensity = 1;
  Space space = Space::world;

  bool operator==(const DirectionalLight&) const = default;
};

/// Falls with the square of the distance; `intensity` holds at distance 1.
struct PointLight {
  Vec3 position{0};
  Color color{0xffffff};
  float intensity = 1;
  float range = 0;  ///< Where it has faded to nothing; 0 for no limit.
  Space space = Space::world;

  bool operator==(const PointLight&) const = default;
};

/// A point light that is full within `inner_degrees` of its direction, and gone past `outer_degrees`.
struct SpotLight {
  Vec3 position{0};
  Vec3 direction{0, 0, -1};
  Color color{0xffffff};
  float intensity = 1;
  float range = 0;
  float inner_degrees = 20;
  float outer_degrees = 30;
  Space space = Space::world;

  bool operator==(const SpotLight&) const = default;
};

using Light = std::variant<AmbientLight, HemisphereLight, DirectionalLight, PointLight, SpotLight>;

struct LightPreset {
  std::string_view name;
  Vec3 toward;
};

/// Directions for a DirectionalLight, where y is up and z is the front.
inline constexpr std::array<LightPreset, 6> light_presets{{
    {"upper-left", {-0.5F, 0.6F, 1}},
    {"upper-right", {0.5F, 0.6F, 1}},
    {"front", {0, 0, 1}},
    {"above", {0, 1, 0.3F}},
    {"left", {-1, 0, 0.4F}},
    {"right", {1, 0, 0.4F}},
}};

struct Camera;

/// The unit vector toward a light, in either space, whichever the light itself is in.
Vec3 direction_in(Space space, const DirectionalLight& light, const Camera& camera);

}  // namespace diorama
