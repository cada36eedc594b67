#pragma once

#include <string>
#include <string_view>

namespace diorama {

/// Takes the first code point off UTF-8 text, which must not be empty. A damaged byte gives U+FFFD.
char32_t take_code_point(std::string_view& text);

/// Writes up to four bytes, and returns how many.
int write_utf8(char* out, char32_t code_point);
void append_utf8(std::string& text, char32_t code_point);

/// The columns that a code point takes in a terminal: 0, 1 or 2. Controls take 0.
int column_width(char32_t code_point);

/// `text` with controls, direction overrides and damaged bytes replaced by U+FFFD, so that a terminal only shows it.
std::string printable(std::string_view text);

}  // namespace diorama
