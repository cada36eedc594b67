#pragma once

#include "arguments.hpp"

// The values of options. Each error says what was expected.

namespace diorama::app {

Result<double> parse_number(std::string_view text, double low, double high);
Result<std::int64_t> parse_count(std::string_view text, std::int64_t high);
Result<Size> parse_size(std::string_view text, int max_side);
Result<glm::dvec3> parse_vector(std::string_view text);
Result<Mode> parse_mode(std::string_view text);
Result<LightDirection> parse_light(std::string_view text);
Result<OutputFile> parse_output(std::string_view text);

/// Parses `X,Y,Z[,COLOR]`, or with `allows_rgb` also `X,Y,Z,R,G,B`, into column names or numbers.
Result<std::vector<std::string>> parse_columns(std::string_view text, bool allows_rgb);

/// The place of `text` among words that are joined by `|`, in any letter case.
Result<int> parse_choice(std::string_view text, std::string_view choices);

/// The names that `parse_mode` takes, joined by `|`.
std::string mode_names();

}  // namespace diorama::app
