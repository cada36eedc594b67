#pragma once

#include <napi.h>

#include <diorama/scene/light.hpp>

namespace diorama::node {

/// A `LightSource`.
Light read_light(Napi::Object source);

}  // namespace diorama::node
