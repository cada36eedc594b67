#pragma once

#include <diorama/base/text.hpp>
#include <filesystem>

#include "formats/input/source.hpp"

namespace diorama::formats {

/// Gives `read` the source that `open` makes, and turns a ParseError from either into an Error that names the file.
template <class Open, class Read>
auto catch_parse_errors(const std::filesystem::path& path, const Open& open, const Read& read)
    -> Result<std::invoke_result_t<Read, Source&>> {
  const auto failure = [&](ErrorKind kind, std::string_view cause) {
    return fail(kind, printable(std::format("{}: {}", path == "-" ? "standard input" : path.string(), cause)));
  };
  try {
    Source source = open();
    try {
      return read(source);
    } catch (const ParseError& parse_error) {
      return failure(parse_error.kind, source.explain(parse_error));
    }
  } catch (const ParseError& parse_error) {
    return failure(parse_error.kind, parse_error.cause);
  } catch (const std::bad_alloc&) {
    return failure(ErrorKind::limit, "there is not enough memory for it");
  }
}

}  // namespace diorama::formats
