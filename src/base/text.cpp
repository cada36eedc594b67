#include <utf8proc.h>

#include <array>
#include <diorama/base/text.hpp>

namespace diorama {
namespace {

constexpr char32_t replacement = U'\uFFFD';

bool is_control(char32_t code_point) {
  const auto* property = utf8proc_get_property(static_cast<utf8proc_int32_t>(code_point));
  switch (property->bidi_class) {
    case UTF8PROC_BIDI_CLASS_LRE:
    case UTF8PROC_BIDI_CLASS_LRO:
    case UTF8PROC_BIDI_CLASS_RLE:
    case UTF8PROC_BIDI_CLASS_RLO:
    case UTF8PROC_BIDI_CLASS_LRI:
    case UTF8PROC_BIDI_CLASS_RLI:
    case UTF8PROC_BIDI_CLASS_FSI: return true;
    default: return property->category == UTF8PROC_CATEGORY_CC;
  }
}

}  // namespace

char32_t take_code_point(std::string_view& text) {
  utf8proc_int32_t code_point = 0;
  const auto length =
      utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code_point);
  text.remove_prefix(length > 0 ? length : 1);
  return length > 0 ? static_cast<char32_t>(code_point) : replacement;
}

int write_utf8(char* out, char32_t code_point) {
  return static_cast<int>(
      utf8proc_encode_char(static_cast<utf8proc_int32_t>(code_point), reinterpret_cast<utf8proc_uint8_t*>(out)));
}

void append_utf8(std::string& text, char32_t code_point) {
  std::array<char, 4> bytes{};
  text.append(bytes.data(), write_utf8(bytes.data(), code_point));
}

int column_width(char32_t code_point) {
  const auto value = static_cast<utf8proc_int32_t>(code_point);
  return utf8proc_codepoint_valid(value) ? utf8proc_charwidth(value) : 0;
}

std::string printable(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const char32_t code_point = take_code_point(text);
    append_utf8(safe, is_control(code_point) ? replacement : code_point);
  }
  return safe;
}

}  // namespace diorama
