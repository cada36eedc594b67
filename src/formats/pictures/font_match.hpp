#pragma once

#include <compare>
#include <memory>
#include <optional>
#include <string>

namespace diorama {

struct FontLocation {
  std::string path;
  int face_index = 0;  ///< Within a font collection.

  auto operator<=>(const FontLocation&) const = default;
};

/// Finds fonts with fontconfig. The first query loads the library and its configuration.
class FontMatcher {
 public:
  /// The monospace font, or the closest one that has `character`. None if fontconfig or fonts are not installed.
  std::optional<FontLocation> find_monospace_font(std::optional<char32_t> character = {});

 private:
  std::shared_ptr<void> config_;  ///< An FcConfig.
};

}  // namespace diorama
