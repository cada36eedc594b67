#pragma once

#include <napi.h>

#include <diorama/base/texture.hpp>

namespace diorama::node {

/// Copies a `TextureSource`.
Texture read_texture(Napi::Object source);

}  // namespace diorama::node
