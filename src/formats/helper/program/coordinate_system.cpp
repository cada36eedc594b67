#include "formats/helper/program/coordinate_system.hpp"

#include <algorithm>

namespace diorama::formats::helper {
namespace {

/// Undoes a quarter turn that took `up_axis` to y.
void undo_up_rotation(aiMatrix4x4& root, std::string_view up_axis) {
  if (up_axis == "x") root = aiMatrix4x4(0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1) * root;
  if (up_axis == "z") root = aiMatrix4x4(1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1) * root;
}

}  // namespace

CoordinateSystem restore_file_axes(aiScene& scene, std::string_view format) {
  const auto is_format = [&](std::initializer_list<std::string_view> names) {
    return std::ranges::contains(names, format);
  };
  aiMatrix4x4& root = scene.mRootNode->mTransformation;
  if (format == "fbx") {
    // An FBX root has no transform of its own. From version 5.4, assimp stores an axis and unit conversion there.
    root = {};
    int axis = 1;
    if (scene.mMetaData) scene.mMetaData->Get("UpAxis", axis);
    return {axis == 0 ? "x" : axis == 2 ? "z" : "y"};
  }
  if (format == "dae") {
    // assimp does not report <up_axis>, but the root holds only that rotation and the scale to metres.
    const std::string_view up_axis = root.b1 != 0 ? "x" : root.b3 != 0 ? "z" : "y";
    undo_up_rotation(root, up_axis);
    return {up_axis, "m"};
  }
  if (format == "ifc") {
    // The same inexact rotation as assimp's, so that the rounding errors cancel.
    aiMatrix4x4 rotation;
    root = aiMatrix4x4::RotationX(AI_MATH_HALF_PI_F, rotation) * root;
    return {"z", "m"};
  }
  if (is_format({"3ds", "dxf"})) {
    undo_up_rotation(root, "z");
    return {"z"};
  }
  if (is_format({"ase", "iqm", "md2", "md3", "md5mesh", "mdc", "mdl"})) {
    root = {};  // It holds only the rotation.
    return {"z"};
  }
  return {is_format({"amf", "blend", "cob", "hmp", "smd", "ter"}) ? "z" : "y"};
}

}  // namespace diorama::formats::helper
