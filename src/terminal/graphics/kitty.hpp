#pragma once

#include <diorama/base/image.hpp>
#include <diorama/cells/frame.hpp>
#include <diorama/terminal/capabilities.hpp>

#include "base/deflate.hpp"

namespace diorama::kitty {

/// Adds the commands that show an image over `cells`, in place of the last one. The cursor stays.
/// Under tmux it is shown only where `placeholders` are written.
void draw(std::string& out, const Image& image, Size cells, const Graphics& graphics, Effort effort);

/// The command that takes that image away and frees it.
std::string erase(const Graphics& graphics);

/// One row of a frame, with placeholders for the image in its `see_through` cells.
std::string placeholders(const Frame& frame, int row, ColorDepth colors, const Graphics& graphics);

/// Puts bytes in shared memory, and gives its name. None if the terminal has yet to read all of `shared_names`.
std::optional<std::string> share(std::string_view bytes);
std::vector<std::string> shared_names();

}  // namespace diorama::kitty
