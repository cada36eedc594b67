#include <algorithm>
#include <diorama/base/text_block.hpp>
#include <format>

#include "base/escapes.hpp"

namespace diorama {
namespace {

bool take_line_end(std::string_view& text) {
  for (const std::string_view end : {"\n", "\r\r\n", "\r\n", "\r", "\u0085", "\u2028", "\u2029"}) {
    if (!text.starts_with(end)) continue;
    text.remove_prefix(end.size());
    return true;
  }
  return false;
}

bool is_gap(const Letter& letter) { return letter.glyph.width() > 0 && !letter.shows(); }

std::span<const Letter> without_trailing_gaps(std::span<const Letter> row) {
  while (!row.empty() && is_gap(row.back())) row = row.first(row.size() - 1);
  return row;
}

/// Where to break a row that is longer than `width`: at a gap if there is one, and never within a wide glyph.
std::size_t break_in(std::span<const Letter> row, std::size_t width) {
  for (std::size_t end = width; end > 0; --end) {
    if (is_gap(row[end]) && !is_gap(row[end - 1])) return end;
  }
  return row[width].glyph.width() == 0 ? width - 1 : width;
}

}  // namespace

void Text::Data::add(const Letter& letter) {
  if (letter.glyph.width() > 0) letters.push_back(letter);
  if (letter.glyph.width() == 2) letters.push_back({Glyph::none(), letter.color, letter.background});
}

void Text::Data::add_row(std::span<const Letter> row) {
  letters.insert(letters.end(), row.begin(), row.end());
  end_row();
}

void Text::Data::end_row() {
  width = std::max(width, column());
  row_starts.push_back(letters.size());
}

Text::Text(std::string_view utf8, Colors colors) {
  Data data;
  data.letters.reserve(utf8.size());
  Letter pen;
  while (!utf8.empty()) {
    if (take_line_end(utf8)) {
      data.end_row();
    } else if (take_escape(utf8, pen)) {
      if (colors == Colors::drop) pen = {};
    } else {
      if (utf8[0] == '\t') data.letters.resize(data.letters.size() + tab_columns - data.column() % tab_columns, pen);
      if (utf8[0] == '\b' && data.column() > 0)
        data.letters.resize(data.letters.size() - (data.letters.back().glyph.width() == 0 ? 2 : 1));
      data.add({Glyph::take(utf8), pen.color, pen.background});
    }
  }
  if (data.column() > 0) data.end_row();
  *this = Text(std::move(data));
}

Result<Text> Text::read(std::string_view bytes, Colors colors) {
  if (bytes.size() > max_bytes)
    return fail(ErrorKind::limit, std::format("the text is over the limit of {} MiB", max_bytes >> 20));
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff"))
    return fail(ErrorKind::bad_file, "the text is UTF-16; save it as UTF-8");
  return Text(bytes, colors);
}

Text Text::trimmed() const {
  int height = size().height;
  while (height > 0 && without_trailing_gaps(row(height - 1)).empty()) --height;
  Data data;
  if (data_) data.letters.reserve(data_->letters.size());
  for (int y = 0; y < height; ++y) data.add_row(without_trailing_gaps(row(y)));
  return Text(std::move(data));
}

Text Text::resized(Size size) const {
  Data data;
  for (int y = 0; y < size.height; ++y) {
    for (const Letter& letter : row(y)) {
      if (data.column() + letter.glyph.width() > size.width) break;
      data.add(letter);
    }
    data.letters.resize(data.row_starts.back() + std::max(size.width, 0));
    data.end_row();
  }
  return Text(std::move(data));
}

Text Text::wrapped(Size most) const {
  Data data;
  const auto has_room = [&] { return most.width > 0 && std::ssize(data.row_starts) <= most.height; };
  for (int y = 0; y < size().height && has_room(); ++y) {
    std::span<const Letter> rest = row(y);
    do {
      const std::size_t end = std::ssize(rest) > most.width ? break_in(rest, most.width) : rest.size();
      data.add_row(rest.first(end));
      rest = rest.subspan(end == 0 && !rest.empty() ? 2 : end);  // A wide glyph has no place in a single column.
      while (!rest.empty() && is_gap(rest[0])) rest = rest.subspan(1);
    } while (!rest.empty() && has_room());
  }
  return Text(std::move(data));
}

Text Text::running(Size size, int gap) const {
  const std::int64_t needed = std::int64_t{size.width} * size.height;
  std::vector<Letter> round;
  const auto add = [&](const Letter& letter) {
    if (letter.glyph.width() > 0 && (!is_gap(letter) || (!round.empty() && !is_gap(round.back()))))
      round.push_back(letter);
  };
  for (int y = 0; y < this->size().height && std::ssize(round) < needed; ++y) {
    std::ranges::for_each(row(y), add);
    add({});
  }
  if (round.empty() || size.width < 1) return {};
  round.resize(round.size() - 1 + std::max(gap, 0));

  Data data;
  for (std::size_t next = 0; std::ssize(data.row_starts) <= size.height;) {
    const Letter& letter = round[next % round.size()];
    const bool fits = data.column() + letter.glyph.width() <= size.width;
    data.add(fits ? letter : Letter{});
    if (fits) ++next;
    if (data.column() == size.width) data.end_row();
  }
  return Text(std::move(data));
}

}  // namespace diorama
