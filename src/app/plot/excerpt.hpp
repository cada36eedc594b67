#pragma once

#include <diorama/base/error.hpp>
#include <string_view>
#include <vector>

namespace diorama::app {

/// A part of what the user typed, which knows its place in the whole. Blanks at its ends are left out.
class Excerpt {
 public:
  explicit Excerpt(std::string_view whole) : Excerpt(whole, whole) {}

  std::string_view text() const { return text_; }
  Excerpt part(std::size_t start, std::size_t length = std::string_view::npos) const {
    return {whole_, text_.substr(start, length)};
  }

  /// At each of the separators that is outside all brackets.
  std::vector<Excerpt> split(std::string_view separators) const;

  /// A usage error: the cause, then the whole text with a caret under a byte of this part.
  std::unexpected<Error> fault(std::size_t offset, std::string_view cause) const;

 private:
  Excerpt(std::string_view whole, std::string_view text);

  std::string_view whole_, text_;
};

}  // namespace diorama::app
