#pragma once

#include <diorama/formats/model.hpp>
#include <string>

namespace diorama::app {

/// What is in a model, as lines for people. Its warnings are not among them.
std::string describe(const Model& model);

/// The same for scripts: one JSON object, and a line end.
std::string describe_json(const Model& model);

}  // namespace diorama::app
