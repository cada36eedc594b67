#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <diorama/base/glyph.hpp>
#include <diorama/base/text.hpp>

namespace diorama {
namespace {

/// As `column_width`, but a format character such as the soft hyphen, on which terminals disagree, takes none.
int own_width(char32_t code_point) {
  const int width = column_width(code_point);
  return width > 0 && utf8proc_category(static_cast<utf8proc_int32_t>(code_point)) != UTF8PROC_CATEGORY_CF ? width : 0;
}

/// The emoji selector and the letters of a flag make a cluster two columns wide.
bool widens(utf8proc_int32_t code_point) {
  return code_point == 0xfe0f || (code_point >= 0x1f1e6 && code_point <= 0x1f1ff);
}

}  // namespace

Glyph::Glyph(char32_t code_point)
    : code_point_(own_width(code_point) > 0 ? code_point : U'\uFFFD'), width_(column_width(code_point_)) {}

Glyph Glyph::none() {
  Glyph glyph;
  glyph.width_ = 0;
  return glyph;
}

Glyph Glyph::take(std::string_view& text) {
  std::array<utf8proc_int32_t, max_code_points> parts{static_cast<utf8proc_int32_t>(take_code_point(text))};
  if (own_width(parts[0]) == 0) return none();
  utf8proc_ssize_t count = 1;
  for (utf8proc_int32_t state = 0, last = parts[0]; !text.empty();) {
    std::string_view rest = text;
    const auto next = static_cast<utf8proc_int32_t>(take_code_point(rest));
    if (next < 0xa0 || utf8proc_grapheme_break_stateful(last, next, &state)) break;
    if (count < max_code_points) parts[count++] = next;
    last = next;
    text = rest;
  }
  if (count > 1) {
    count = utf8proc_normalize_utf32(parts.data(), count,
                                     static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_STABLE));
  }
  Glyph glyph(parts[0]);
  if (count <= 1) return glyph;
  std::string bytes;
  for (const utf8proc_int32_t part : std::span(parts).first(count)) {
    append_utf8(bytes, part);
    if (widens(part)) glyph.width_ = 2;
  }
  glyph.cluster_ = std::make_shared<const std::string>(std::move(bytes));
  return glyph;
}

}  // namespace diorama
