#pragma once

#include <functional>

#include "arguments.hpp"

namespace diorama::app {

struct Option {
  std::string_view group;
  std::string_view names;
  std::string value;  ///< How help shows it; empty for a flag.
  std::string_view help;
  std::function<Result<>(Request&, const std::string&)> set;
};

/// The options of every command that draws.
std::vector<Option> drawing_options();

/// The name of an effect, and the options that only effects have.
std::vector<Option> effect_options();

/// Fails if options that are each right do not go together.
Result<> check_together(const Request& request);

}  // namespace diorama::app
