#pragma once

#include "formats/3mf/xml.hpp"

namespace diorama::formats::threemf {

/// Rejects a <model> whose `requiredextensions` has any that is not implemented, as the core specification demands.
void check_required_extensions(const Element& model);

}  // namespace diorama::formats::threemf
