#include "formats/pictures/font_match.hpp"

#include <fontconfig/fontconfig.h>

#include <format>
#include <memory>

#include "base/shared_library.hpp"

namespace diorama {

std::optional<FontLocation> FontMatcher::find_monospace_font(std::optional<char32_t> character) {
  static const SharedLibrary fontconfig("libfontconfig.so.1");
  if (!fontconfig) return std::nullopt;
  if (!config_) {
    FcConfig* const loaded = DIORAMA_IMPORT(fontconfig, FcInitLoadConfigAndFonts)();
    if (!loaded) return std::nullopt;
    config_.reset(loaded, DIORAMA_IMPORT(fontconfig, FcConfigDestroy));
  }
  auto* const config = static_cast<FcConfig*>(config_.get());

  using Pattern = std::unique_ptr<FcPattern, void (*)(FcPattern*)>;
  const auto destroy = DIORAMA_IMPORT(fontconfig, FcPatternDestroy);
  const std::string name = character ? std::format("monospace:charset={:x}", std::uint32_t{*character}) : "monospace";
  const Pattern request(DIORAMA_IMPORT(fontconfig, FcNameParse)(reinterpret_cast<const FcChar8*>(name.c_str())),
                        destroy);
  if (!request || !DIORAMA_IMPORT(fontconfig, FcConfigSubstitute)(config, request.get(), FcMatchPattern))
    return std::nullopt;
  DIORAMA_IMPORT(fontconfig, FcDefaultSubstitute)(request.get());

  FcResult result{};
  const Pattern match(DIORAMA_IMPORT(fontconfig, FcFontMatch)(config, request.get(), &result), destroy);
  FcChar8* path = nullptr;
  if (!match || DIORAMA_IMPORT(fontconfig, FcPatternGetString)(match.get(), FC_FILE, 0, &path) != FcResultMatch)
    return std::nullopt;
  int index = 0;
  DIORAMA_IMPORT(fontconfig, FcPatternGetInteger)(match.get(), FC_INDEX, 0, &index);
  // The upper 16 bits select an instance of a variable font.
  return FontLocation{reinterpret_cast<const char*>(path), index & 0xffff};
}

}  // namespace diorama
