#pragma once

#include <diorama/scene/node.hpp>

namespace diorama {

/// Null if the face has the node's Surface.
const CharacterLook* look_of(const Lettering& lettering, std::uint32_t face);

/// Whether the node's Surface is seen anywhere.
bool shows_surface(const Lettering& lettering);

/// Whether anything behind a lettered node can be seen through it.
bool shows_through(const NodeData& node);

/// Why a look cannot be drawn, if one cannot.
std::optional<std::string_view> fault_of(const Lettering& lettering);

}  // namespace diorama
