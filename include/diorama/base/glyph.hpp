#pragma once

#include <diorama/base/color.hpp>
#include <memory>
#include <string>
#include <string_view>

namespace diorama {

/// One character as a reader sees it: a code point, or a cluster of them such as a flag. Always safe to print.
class Glyph {
 public:
  static constexpr int max_code_points = 16;  ///< Marks past this many are dropped.

  Glyph() = default;
  /// A control, or anything else that takes no column, gives U+FFFD.
  Glyph(char32_t code_point);

  /// Takes the first grapheme off UTF-8 text, which must not be empty, and composes its accents.
  /// A control, or anything else that takes no column, gives `none()`.
  static Glyph take(std::string_view& text);

  /// What stands in the second column of a wide glyph.
  static Glyph none();

  /// In columns: 1 or 2, and 0 for `none()`.
  int width() const { return width_; }
  bool is_blank() const { return code_point_ == U' ' && !cluster_; }

  /// The first code point.
  char32_t code_point() const { return code_point_; }
  /// The UTF-8 of all the code points; null if there is only one.
  const std::string* cluster() const { return cluster_.get(); }

 private:
  std::shared_ptr<const std::string> cluster_;
  char32_t code_point_ = U' ';
  int width_ = 1;
};

/// A glyph in colour. A clear colour is the terminal's own.
struct Letter {
  Glyph glyph{};
  Color color{};
  Color background{};

  bool shows() const { return !glyph.is_blank() || background.a != 0; }
};

}  // namespace diorama
