#pragma once

#include "geometry/soup.hpp"

namespace diorama {

/// For the first triangle of each shell, whether it is too open to hold a solid. Exports from CAD have cracks and scans
/// have pinholes, so a shell whose gaps are a tiny share of its area is not. Joins the shells that share a rim.
std::vector<bool> find_leaky_shells(Soup& soup);

}  // namespace diorama
