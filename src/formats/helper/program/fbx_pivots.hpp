#pragma once

#include <assimp/scene.h>

namespace diorama::formats::helper {

/// assimp splits an FBX node with a pre-rotation or post-rotation into a chain of pivot nodes, but gives the last node
/// animation keys that hold the whole transform, so the chain is applied twice. This merges such chains into that node.
///
/// Turning off AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS is no substitute: assimp then drops geometric transforms, and the
/// animation of every node that has a rotation or scaling pivot.
void merge_animated_pivot_chains(aiScene& scene);

}  // namespace diorama::formats::helper
