#include "render/options.hpp"

#include <diorama/geometry/edges.hpp>
#include <format>

#include "base/try.hpp"
#include "render/lights.hpp"

namespace diorama {

RenderOptions RenderOptions::ink_three() {
  return {.size = {80, 40},
          .cell_aspect = default_cell_aspect,
          .mode = Mode::fixed,
          .colors = ColorDepth::none,
          .ramp = " ░▒▓█",
          .faces = false,
          .wire = {.crease_degrees = coplanar_degrees, .silhouettes = false, .hidden = true},
          .lighting = FlatLight{},
          .antialias = false};
}

float viewport_aspect(const RenderOptions& options) {
  return static_cast<float>(options.size.width) /
         (static_cast<float>(options.size.height) * options.cell_aspect.value_or(default_cell_aspect));
}

Camera text_camera(const RenderOptions& options, float distance) {
  const float height = static_cast<float>(options.size.width) / viewport_aspect(options);
  return {.eye = axis::z * distance, .lens = Perspective{glm::degrees(2 * std::atan(height / (2 * distance)))}};
}

Camera flat_text_camera(const RenderOptions& options, float distance) {
  return {.eye = axis::z * distance,
          .lens = Orthographic{static_cast<float>(options.size.width) / viewport_aspect(options)}};
}

Result<> validate(Size size, int max_side) {
  if (contains({max_side, max_side}, {std::max(size.width, 0) - 1, std::max(size.height, 0) - 1})) return {};
  return fail(ErrorKind::invalid_viewport,
              std::format("the size is {}x{}, but each side must be from 1 to {}", size.width, size.height, max_side));
}

Size cell_pixels_of(const RenderOptions& options) {
  const int usual = info(Mode::kitty).samples.width;
  const float aspect = std::clamp(options.cell_aspect.value_or(default_cell_aspect), 0.1F, 10.0F);
  const Size wanted = options.cell_pixels.value_or(Size{usual, static_cast<int>(std::lround(usual * aspect))});
  return {std::min(wanted.width, Samples::max_side / std::clamp(options.size.width, 1, Samples::max_side)),
          std::min(wanted.height, Samples::max_side / std::clamp(options.size.height, 1, Samples::max_side))};
}

Result<Encoder> checked_encoder(const RenderOptions& options) {
  const auto fault = [](std::string message) { return fail(ErrorKind::invalid_options, std::move(message)); };
  if (const float aspect = options.cell_aspect.value_or(1); !(aspect >= 0.1F && aspect <= 10)) {
    return fault(std::format("the cell aspect is {}, but must be from 0.1 to 10", aspect));
  }
  if (const float angle = options.wire.crease_degrees; !(angle >= 0 && angle <= 180)) {
    return fault(std::format("the crease angle is {}, but must be from 0 to 180 degrees", angle));
  }
  if (const auto* flat = std::get_if<FlatLight>(&options.lighting)) {
    if (!is_direction(flat->toward)) return fault("the flat light has no direction");
    if (std::isnan(flat->ambient) || std::isnan(flat->diffuse))
      return fault("an intensity of the flat light is not a number");
  }
  if (const auto* lights = std::get_if<std::vector<Light>>(&options.lighting)) {
    for (const Light& light : *lights) {
      if (const auto cause = fault_of(light))
        return fault(std::format("light {}: {}", &light - lights->data(), *cause));
    }
  }
  return Encoder::create({options.mode, options.colors.value_or(ColorDepth::truecolor), options.background,
                          options.character, options.ramp, options.dither.value_or(options.mode == Mode::automatic),
                          options.light_screen, cell_pixels_of(options)});
}

Result<> validate(const RenderOptions& options) {
  DIORAMA_TRY(validate(options.size));
  DIORAMA_TRY(checked_encoder(options));
  return {};
}

}  // namespace diorama
