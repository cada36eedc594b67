#pragma once

#include "formats/assembly/draft.hpp"
#include "formats/ply/header.hpp"

namespace diorama::formats::ply {

/// Reads the body of a text PLY file. A line holds one row, perhaps with surplus values after it, or several rows.
void read_text(Reading& reading, const Header& header, Draft& draft);

}  // namespace diorama::formats::ply
