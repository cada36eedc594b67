#pragma once

#include <napi.h>

#include <diorama/scene/camera.hpp>

namespace diorama::node {

/// A `CameraSource`, whose eye is the origin. With an `aspect`, the horizontal field is changed to suit it.
Camera read_camera(Napi::Object source, std::optional<float> aspect);

}  // namespace diorama::node
