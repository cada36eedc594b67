#pragma once

#include <napi.h>

#include <diorama/render/options.hpp>

namespace diorama::node {

/// A `Settings` object, over the defaults of ink-three. `lights` are the scene's, if it has any.
RenderOptions read_options(Napi::Object settings, std::optional<std::vector<Light>> lights);

}  // namespace diorama::node
