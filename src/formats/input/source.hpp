#pragma once

#include <cstdint>
#include <diorama/base/array.hpp>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "base/descriptor.hpp"
#include "formats/input/parse_error.hpp"

namespace diorama::formats {

/// The bytes of a file, to be read at any offset from any thread. A file is never mapped: its pages would count as
/// our memory, and a file that shrank meanwhile would crash us.
class Source {
 public:
  explicit Source(Array<char> bytes) : bytes_(std::move(bytes)), size_(bytes_.size()) {}
  explicit Source(std::string_view bytes) : Source(Array<char>(bytes.begin(), bytes.end())) {}

  /// Opens what the user named: a file, a pipe, or `-` for standard input.
  static Source open(const std::string& path);
  /// Opens what a model refers to, which must be a regular file.
  static Source open_regular(const std::string& path);

  std::uint64_t size() const { return size_; }

  /// Rejects if the file ends too soon.
  void read(std::uint64_t offset, std::span<char> into) const;
  /// Up to `length` bytes.
  std::string text(std::uint64_t offset = 0, std::uint64_t length = ~std::uint64_t{0}) const;

  /// Where text starts: after the byte order mark, if there is one.
  std::uint64_t text_start() const;
  /// Turns text that has a UTF-16 byte order mark into UTF-8.
  void decode_utf16();

  /// The cause, after its line if it has one.
  std::string explain(const ParseError& parse_error) const;

  void on_progress(std::function<void(double)> listener) { listener_ = std::move(listener); }
  void report_progress(std::uint64_t offset) const;

 private:
  Source(Descriptor file, std::uint64_t size) : file_(std::move(file)), size_(size) {}
  std::uint64_t line_of(std::uint64_t offset) const;

  Descriptor file_;
  Array<char> bytes_;
  std::uint64_t size_;
  std::function<void(double)> listener_;
};

}  // namespace diorama::formats
