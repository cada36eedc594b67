#pragma once

// Everything in the target diorama::core: scenes in, frames out.

#include <diorama/base/text.hpp>
#include <diorama/base/threads.hpp>
#include <diorama/cells/palette.hpp>
#include <diorama/geometry/detail.hpp>
#include <diorama/geometry/edges.hpp>
#include <diorama/geometry/normals.hpp>
#include <diorama/geometry/section.hpp>
#include <diorama/geometry/shapes.hpp>
#include <diorama/geometry/strided.hpp>
#include <diorama/geometry/surfaces.hpp>
#include <diorama/motion/clip.hpp>
#include <diorama/motion/orbit.hpp>
#include <diorama/motion/timeline.hpp>
#include <diorama/render/renderer.hpp>
#include <diorama/scene/anchors.hpp>
#include <diorama/scene/parts.hpp>
