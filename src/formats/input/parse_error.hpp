#pragma once

#include <cstdint>
#include <diorama/base/error.hpp>
#include <format>
#include <optional>
#include <string>
#include <string_view>

namespace diorama::formats {

/// Why a file cannot be read. Readers throw it, and `load` turns it into an Error that names the file.
struct ParseError {
  ErrorKind kind = ErrorKind::bad_file;
  std::string cause{};
  /// A byte of the line at fault. Lines are counted only when there is something to report.
  std::optional<std::uint64_t> text_offset{};
};

[[noreturn]] void throw_formatted_error(ErrorKind kind, std::optional<std::uint64_t> text_offset,
                                        std::string_view format, std::format_args args);

template <class... Args>
[[noreturn]] void throw_parse_error(std::format_string<Args...> format, Args&&... args) {
  throw_formatted_error(ErrorKind::bad_file, {}, format.get(), std::make_format_args(args...));
}

template <class... Args>
[[noreturn]] void throw_load_error(ErrorKind kind, std::format_string<Args...> format, Args&&... args) {
  throw_formatted_error(kind, {}, format.get(), std::make_format_args(args...));
}

template <class... Args>
[[noreturn]] void throw_parse_error_at(std::uint64_t text_offset, std::format_string<Args...> format, Args&&... args) {
  throw_formatted_error(ErrorKind::bad_file, text_offset, format.get(), std::make_format_args(args...));
}

inline void check_limit(std::uint64_t count, std::uint64_t limit, std::string_view things) {
  if (count > limit) throw_load_error(ErrorKind::limit, "{} {} are over the limit of {}", count, things, limit);
}

/// A short stretch of a file's text in quotes, for a message.
std::string quote(std::string_view text);

}  // namespace diorama::formats
