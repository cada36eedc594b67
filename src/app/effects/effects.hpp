#pragma once

#include <array>

#include "show.hpp"

namespace diorama::app {

namespace effects {
void logo(Show& show);
void die(Show& show);
void globe(Show& show);
void ticker(Show& show);
void wireframe(Show& show);
void texture(Show& show);
void surfaces(Show& show);
void light(Show& show);
void camera(Show& show);
}  // namespace effects

struct Effect {
  std::string_view name;
  void (*build)(Show&);
  std::string_view summary;
};

inline constexpr std::array<Effect, 9> all_effects{{
    {"logo", effects::logo, "the text on a thick slab that spins and settles"},
    {"die", effects::die, "a die that tumbles in and stops on the text"},
    {"globe", effects::globe, "the text round a lit, turning globe"},
    {"ticker", effects::ticker, "the text running round a ring of lights"},
    {"wireframe", effects::wireframe, "the text in orbit round a solid drawn in lines"},
    {"texture", effects::texture, "a grid over a cube and a sphere; with --text, the text"},
    {"surfaces", effects::surfaces, "the text as attached characters, and as a textured surface"},
    {"light", effects::light, "a sun that circles a shaded shape; takes --shape and --symbols"},
    {"camera", effects::camera, "the camera's moves, and lights fixed to the world or to it; takes --lesson"},
}};

/// What is shown when there is no input.
inline constexpr std::string_view sample_text =
    "D I O R A M A\n"
    "A 3D engine for the terminal:\n"
    "models, plots and text, in cells.\n";

}  // namespace diorama::app
