#pragma once

#include <napi.h>

#include <diorama/geometry/mesh.hpp>

namespace diorama::node {

/// Copies what a `GeometrySource` draws.
Mesh read_mesh(Napi::Object source);

}  // namespace diorama::node
