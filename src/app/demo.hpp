#pragma once

#include <diorama/formats/model.hpp>

namespace diorama::app {

/// A knot with the regular polyhedra circling it.
Model demo_model();

}  // namespace diorama::app
