#pragma once

#include "../viewer.hpp"

// Working with sections and parts.

namespace diorama::app {

/// Cuts across the up axis, then each other axis, then not at all. The cut faces the camera.
void next_section(Stage& stage);

/// Moves the plane by round steps, at most `count` of which span the model.
void move_section(Stage& stage, int direction, int count);

/// Whether the plane, which there must be, lies wholly beside the parts that show.
bool section_misses(Stage& stage);

/// Where the plane is, and where the model is if it misses that.
std::string section_readout(Stage& stage);

void select_part(Viewer& viewer, std::ptrdiff_t by);

/// Hides all parts but one, or if that is so already, shows them all.
void isolate_part(PartList& parts, std::size_t part);

}  // namespace diorama::app
