#pragma once

#include <assimp/scene.h>

#include <string_view>

namespace diorama::formats::helper {

struct CoordinateSystem {
  std::string_view up_axis = "y";
  std::string_view unit{};  ///< Empty if the format has none.
};

/// Removes the rotation to y-up that assimp puts in the root node, so that coordinates are along the file's own axes.
/// `format` is the first extension of the assimp importer that read `scene`.
CoordinateSystem restore_file_axes(aiScene& scene, std::string_view format);

}  // namespace diorama::formats::helper
