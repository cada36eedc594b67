#include "lights.hpp"

#include "values.hpp"

namespace diorama::node {

Light read_light(Napi::Object source) {
  const auto type = field<std::string>(source, "type");
  const auto color = field<Color>(source, "color");
  const auto intensity = field<float>(source, "intensity");
  if (type == "ambient") return AmbientLight{color, intensity};
  if (type == "hemisphere")
    return HemisphereLight{color, field<Color>(source, "ground"), intensity, field<Vec3>(source, "up")};
  if (type == "directional") return DirectionalLight{field<Vec3>(source, "toward"), color, intensity};

  const auto position = field<Vec3>(source, "position");
  const auto range = field<float>(source, "range");
  if (type == "point") return PointLight{position, color, intensity, range};
  return SpotLight{.position = position,
                   .direction = field<Vec3>(source, "direction"),
                   .color = color,
                   .intensity = intensity,
                   .range = range,
                   .inner_degrees = glm::degrees(field<float>(source, "inner")),
                   .outer_degrees = glm::degrees(field<float>(source, "outer"))};
}

}  // namespace diorama::node
