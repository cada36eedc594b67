#pragma once

#include <diorama/geometry/figure.hpp>

namespace diorama::app {

/// The ranges that the user gave.
struct Ranges {
  Limits space{};
  std::optional<Interval> u{}, v{};
};

/// Reads such as `x=-pi:pi,y=0:1`. A range without a name is for each letter of `own`. `known` are all that may be
/// named.
Result<Ranges> parse_ranges(std::string_view text, std::string_view own, std::string_view known);

}  // namespace diorama::app
