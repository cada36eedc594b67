#pragma once

#include <napi.h>

#include <diorama/cells/frame.hpp>
#include <diorama/cells/mode.hpp>

namespace diorama::node {

/// The rows, with a line feed between them.
Napi::Value to_text(Napi::Env env, const Frame& frame, ColorDepth colors);

/// A `PackedFrame`.
Napi::Value to_packed_frame(Napi::Env env, const Frame& frame);

}  // namespace diorama::node
