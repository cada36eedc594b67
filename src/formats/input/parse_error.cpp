#include "formats/input/parse_error.hpp"

namespace diorama::formats {

void throw_formatted_error(ErrorKind kind, std::optional<std::uint64_t> text_offset, std::string_view format,
                           std::format_args args) {
  throw ParseError{kind, std::vformat(format, args), text_offset};
}

std::string quote(std::string_view text) {
  constexpr std::size_t longest = 80;
  return std::format("'{}{}'", text.substr(0, longest), text.size() > longest ? "..." : "");
}

}  // namespace diorama::formats
