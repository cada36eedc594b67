#pragma once

#include <unordered_set>

#include "formats/limits.hpp"
#include "formats/reading.hpp"

namespace diorama::formats {

/// The distinct part names of a file. Some exporters name every face, and each part costs a node and a mesh, so parts
/// past `limits::named_parts` are merged under the empty name.
class PartNames {
 public:
  explicit PartNames(Reading& reading) : reading_(reading) {}

  /// Returns a copy of `name` that lives as long as this object; empty, with a warning, if it is past the limit.
  std::string_view intern(std::string_view name) {
    if (name.empty()) return {};
    if (names_.size() < limits::named_parts) return *names_.emplace(name).first;
    if (const auto found = names_.find(std::string(name)); found != names_.end()) return *found;
    if (!std::exchange(has_warned_, true))
      reading_.warn("there are over {} named parts; {} and later ones are merged", limits::named_parts, quote(name));
    return {};
  }

 private:
  Reading& reading_;
  std::unordered_set<std::string> names_;
  bool has_warned_ = false;
};

}  // namespace diorama::formats
