// Glyphs are rasterized by stb_truetype, which is an archive; FreeType is a shared library.

#include "formats/pictures/font.hpp"

#include <stb/stb_truetype.h>

#include <diorama/base/text.hpp>
#include <fstream>

namespace diorama {

struct Font::Face {
  std::vector<unsigned char> bytes;
  stbtt_fontinfo info{};

  bool has(char32_t character) const { return stbtt_FindGlyphIndex(&info, static_cast<int>(character)) != 0; }
};

Font::Font() = default;
Font::~Font() = default;

const Font::Face* Font::open(const std::optional<FontLocation>& location) {
  if (!location) return nullptr;
  const auto [known, is_new] = faces_.try_emplace(*location);
  if (!is_new) return known->second.get();
  std::ifstream file(location->path, std::ios::binary);
  auto face = std::make_unique<Face>(Face{{std::istreambuf_iterator<char>(file), {}}});
  constexpr std::size_t header_size = 12;
  const int start =
      face->bytes.size() > header_size ? stbtt_GetFontOffsetForIndex(face->bytes.data(), location->face_index) : -1;
  if (start >= 0 && stbtt_InitFont(&face->info, face->bytes.data(), start) != 0) known->second = std::move(face);
  return known->second.get();
}

Result<const Font::Bitmap*> Font::draw(char32_t character, Vec2 cell) {
  if (std::exchange(cell_, cell) != cell) bitmaps_.clear();
  if (const auto known = bitmaps_.find(character); known != bitmaps_.end()) return &known->second;
  if (!monospace_) monospace_ = open(matcher_.find_monospace_font());
  if (!monospace_)
    return fail(ErrorKind::io, "there is no font to draw text with: install fontconfig and a monospace font");

  const Face* face = monospace_;
  for (const auto& [location, other] : faces_) {
    if (other && !face->has(character)) face = other.get();
  }
  if (!face->has(character)) face = open(matcher_.find_monospace_font(character));
  if (!face || !face->has(character)) face = monospace_;

  // The glyph fills its cell both ways, so that the lines of boxes meet.
  const int code = static_cast<int>(character);
  int ascent = 0, descent = 0, advance = 0;
  stbtt_GetFontVMetrics(&face->info, &ascent, &descent, nullptr);
  stbtt_GetCodepointHMetrics(&face->info, code, &advance, nullptr);
  const float high = cell.y / static_cast<float>(std::max(ascent - descent, 1));
  const float room = cell.x * static_cast<float>(std::max(column_width(character), 1));
  const float wide = std::min(room / static_cast<float>(std::max(advance, 1)), high * 1.25F);

  Bitmap& bitmap = bitmaps_[character];
  Point end;
  stbtt_GetCodepointBitmapBox(&face->info, code, wide, high, &bitmap.corner.x, &bitmap.corner.y, &end.x, &end.y);
  bitmap.size = {end.x - bitmap.corner.x, end.y - bitmap.corner.y};
  bitmap.coverage.resize(static_cast<std::size_t>(bitmap.size.width) * bitmap.size.height);
  stbtt_MakeCodepointBitmap(&face->info, bitmap.coverage.data(), bitmap.size.width, bitmap.size.height,
                            bitmap.size.width, wide, high, code);
  bitmap.corner.x += static_cast<int>(std::lround((room - wide * static_cast<float>(advance)) / 2));
  bitmap.corner.y += static_cast<int>(std::lround(high * static_cast<float>(ascent)));
  return &bitmap;
}

}  // namespace diorama
