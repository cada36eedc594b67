#pragma once

#include <diorama/render/options.hpp>

namespace diorama {

inline constexpr float default_cell_aspect = 2;

/// Checks every option but the size.
Result<Encoder> checked_encoder(const RenderOptions& options);

}  // namespace diorama
