#pragma once

#include <diorama/base/glyph.hpp>
#include <diorama/base/size.hpp>
#include <span>
#include <vector>

namespace diorama {

/// Rows of letters, one for each column: immutable, and cheap to copy.
class Text {
 public:
  static constexpr std::size_t max_bytes = 4 << 20;
  static constexpr int tab_columns = 4;

  /// What becomes of the colours that escape sequences in a text ask for.
  enum class Colors { drop, keep };

  Text() = default;
  /// Lays out UTF-8. Lines end in LF, CRLF or CR, and a backspace takes back a letter. Other controls and escape
  /// sequences are left out, and a damaged byte gives U+FFFD.
  Text(std::string_view utf8, Colors colors = Colors::drop);
  Text(const char* utf8) : Text(std::string_view(utf8)) {}
  Text(const std::string& utf8) : Text(std::string_view(utf8)) {}

  /// For text from outside the program: fails if it has over `max_bytes`, or is UTF-16.
  static Result<Text> read(std::string_view bytes, Colors colors = Colors::drop);

  /// The longest row, by the number of rows.
  Size size() const { return data_ ? Size{data_->width, static_cast<int>(data_->row_starts.size()) - 1} : Size{}; }

  /// Rows differ in length. One outside the text is empty.
  std::span<const Letter> row(int y) const {
    if (y < 0 || y >= size().height) return {};
    return {data_->letters.data() + data_->row_starts[y], data_->letters.data() + data_->row_starts[y + 1]};
  }

  /// Without the blanks at the ends of rows, and the blank rows at the bottom.
  Text trimmed() const;

  /// Cut or filled with blanks, at the right and the bottom, to exactly this size.
  Text resized(Size size) const;

  /// As much as fits, with long rows broken between words.
  Text wrapped(Size most) const;

  /// The words, with one space between each two, again and again until they fill `size`; `gap` spaces end each round.
  Text running(Size size, int gap = 1) const;

 private:
  struct Data {
    std::vector<Letter> letters;
    std::vector<std::size_t> row_starts{0};
    int width = 0;

    int column() const { return static_cast<int>(letters.size() - row_starts.back()); }
    void add(const Letter& letter);
    void add_row(std::span<const Letter> row);
    void end_row();
  };
  explicit Text(Data data) : data_(std::make_shared<const Data>(std::move(data))) {}

  std::shared_ptr<const Data> data_;
};

}  // namespace diorama
