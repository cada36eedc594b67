#pragma once

#include <assimp/scene.h>

#include <string>

namespace diorama::formats::helper {

/// The one conversion of assimp's scenes: the glTF reader does the rest, and checks it all again.
std::string to_glb(const aiScene& scene);

}  // namespace diorama::formats::helper
