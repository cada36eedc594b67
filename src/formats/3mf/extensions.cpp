#include "formats/3mf/extensions.hpp"

#include <algorithm>
#include <set>

#include "formats/input/scanner.hpp"

namespace diorama::formats::threemf {

void check_required_extensions(const Element& model) {
  constexpr std::array<std::string_view, 6> implemented{
      "http://schemas.microsoft.com/3dmanufacturing/core/2015/02",
      "http://schemas.microsoft.com/3dmanufacturing/material/2015/02",
      "http://schemas.microsoft.com/3dmanufacturing/production/2015/06",
      "http://schemas.microsoft.com/3dmanufacturing/beamlattice/2017/02",
      "http://schemas.microsoft.com/3dmanufacturing/beamlattice/balls/2020/07",
      "http://schemas.microsoft.com/3dmanufacturing/trianglesets/2021/07"};  // Triangle sets do not affect geometry.
  constexpr std::size_t max_listed = 10;

  std::map<std::string_view, std::string_view> namespace_by_prefix;
  for (const pugi::xml_attribute attribute : model.node.attributes()) {
    if (const std::string_view name = attribute.name(); name.starts_with("xmlns:"))
      namespace_by_prefix.emplace(local_name(name), attribute.value());
  }
  const std::string prefixes(model.text("requiredextensions"));
  std::set<std::string_view> missing;
  for (Scanner scanner(prefixes, model.offset); scanner.more() && missing.size() < max_listed;) {
    const std::string_view prefix = scanner.word();
    const auto declaration = namespace_by_prefix.find(prefix);
    const std::string_view uri = declaration == namespace_by_prefix.end() ? prefix : declaration->second;
    if (!std::ranges::contains(implemented, uri)) missing.insert(uri);
  }
  if (missing.empty()) return;
  std::string names;
  for (const std::string_view uri : missing) names += std::format("{}{}", names.empty() ? "" : ", ", quote(uri));
  throw_parse_error_at(model.offset,
                       "it requires 3MF extensions that are not implemented: {}; export it as a plain mesh", names);
}

}  // namespace diorama::formats::threemf
