#include "options.hpp"

#include "values.hpp"

namespace diorama::node {
namespace {

struct NamedDepth {
  std::string_view name;
  ColorDepth depth;
};

constexpr std::array<NamedDepth, 4> depths{{{"none", ColorDepth::none},
                                            {"ansi16", ColorDepth::ansi16},
                                            {"ansi256", ColorDepth::ansi256},
                                            {"truecolor", ColorDepth::truecolor}}};

/// Leaves `value` as it is if the object has no such field.
template <class T>
void take(Napi::Object object, const char* name, T& value) {
  if (auto given = optional_field<T>(object, name)) value = std::move(*given);
}

template <class T>
void take(Napi::Object object, const char* name, std::optional<T>& value) {
  if (auto given = optional_field<T>(object, name)) value = std::move(given);
}

Lighting read_lighting(Napi::Value setting, std::optional<std::vector<Light>> lights) {
  if (!setting.IsObject()) {
    if (lights) return std::move(*lights);
    return setting.IsUndefined() ? Lighting{FlatLight{}} : SceneLights{};
  }
  const auto source = setting.As<Napi::Object>();
  if (!optional_field<bool>(source, "enabled").value_or(true)) return Unlit{};
  FlatLight flat;
  take(source, "direction", flat.toward);
  take(source, "ambientIntensity", flat.ambient);
  take(source, "diffuseIntensity", flat.diffuse);
  return flat;
}

}  // namespace

RenderOptions read_options(Napi::Object settings, std::optional<std::vector<Light>> lights) {
  RenderOptions options = RenderOptions::ink_three();
  take(settings, "width", options.size.width);
  take(settings, "height", options.size.height);
  take(settings, "aspectRatioCorrection", options.cell_aspect);
  if (const auto mode = optional_field<std::string>(settings, "mode")) options.mode = named(modes, *mode).mode;
  take(settings, "character", options.character);
  if (options.mode == Mode::ascii) options.ramp = ascii_ramp;
  take(settings, "characterRamp", options.ramp);
  take(settings, "antialias", options.antialias);
  take(settings, "dither", options.dither);

  take(settings, "faces", options.faces);
  take(settings, "wireframe", options.wireframe);
  take(settings, "creaseAngle", options.wire.crease_degrees);
  take(settings, "silhouettes", options.wire.silhouettes);
  take(settings, "hiddenEdges", options.wire.hidden);
  options.lighting = read_lighting(settings["lighting"], std::move(lights));

  if (optional_field<bool>(settings, "renderColor").value_or(false))
    options.colors = named(depths, optional_field<std::string>(settings, "colorDepth").value_or("truecolor")).depth;
  take(settings, "background", options.background);
  take(settings, "color", options.color);
  if (const auto colors = optional_field<Napi::Object>(settings, "colorOptions")) {
    take(*colors, "defaultColor", options.color);
    take(*colors, "enabled", options.node_colors);
    take(*colors, "useMaterialColor", options.look_colors);
  }
  return options;
}

}  // namespace diorama::node
