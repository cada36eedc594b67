#pragma once

#include "../option_table.hpp"

namespace diorama::app {

/// The options that only `view` has, and those of `info`.
std::vector<Option> view_options();
std::vector<Option> info_options();

/// Fails if they do not go with the others.
Result<> check_view_options(const Request& request);

/// As --section takes it.
std::string to_string(const Section& section);

/// As --shading takes it.
std::string_view name_of(Channel channel);

}  // namespace diorama::app
