#pragma once

#include "viewer.hpp"

namespace diorama::app {

// The terminal's own colours, and a grey that reads on both black and white.
inline constexpr Cell plain_text{};
inline constexpr Cell quiet_text{.foreground = {0x80868e}};

/// Writes a line of any text, wide characters included, and returns the column after it. With a `width`, it is cut or
/// filled to that.
int draw_label(Frame& frame, Point start, std::string_view text, const Cell& style, std::optional<int> width = {});

/// Adds a row under the picture that says what is shown, and how.
void add_status_row(const Viewer& viewer, Frame& frame);

/// Writes what the tools have found in the last rows, from a column on.
void draw_readouts(Viewer& viewer, Frame& frame, int column);

/// Lists the keys in the top left corner, in as many columns and pages as they need.
void draw_help(const Viewer& viewer, Frame& frame);
int help_pages(const Viewer& viewer);

}  // namespace diorama::app
