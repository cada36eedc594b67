#include "formats/ply/text.hpp"

#include "formats/input/number_rows.hpp"
#include "formats/input/scanner.hpp"
#include "formats/ply/rows.hpp"

namespace diorama::formats::ply {
namespace {

/// The numbers on one line of a text file.
struct TextValues {
  NumberRow row;

  double next(Type /*type*/) { return row.next(); }
  [[noreturn]] void throw_parse_error(std::string_view cause) const { throw_parse_error_at(row.offset, "{}", cause); }
};

/// The number of lines from `begin` to the end of the file that are neither blank nor comments.
std::uint64_t count_data_lines(const Source& source, std::uint64_t begin) {
  std::uint64_t line_count = 0;
  const Cuts cuts = cut_lines(source, begin);
  for (std::size_t i = 0; i + 1 < cuts.size(); ++i) {
    const std::string text = source.text(cuts[i], cuts[i + 1] - cuts[i]);
    for (Scanner line(text, cuts[i]); line.next_line();) ++line_count;
  }
  return line_count;
}

class TextBodyDecoder {
 public:
  TextBodyDecoder(Reading& reading, const Header& header) : reading_(reading), header_(header) {}

  void decode_line(const NumberRow& line, Batch& batch) {
    TextValues values{line};
    while (element_ != header_.elements.end()) {
      decode_row(values, batch);
      if (values.row.numbers.empty()) return;
      if (layout_ == Layout::unknown) layout_ = detect_layout(line.offset);
      if (layout_ == Layout::surplus_values) return;
    }
    if (layout_ == Layout::several_rows) {
      values.throw_parse_error(
          "the file has fewer lines than the rows that its header promises, but more values than they hold");
    }
    if (!std::exchange(has_surplus_lines_, true))
      reading_.warn("lines after those that the header promises were left out");
  }

  void check_complete() const {
    if (element_ == header_.elements.end()) return;
    throw_parse_error_at(reading_.source.size() - 1,
                         "the file ends after {} of the {} {} rows that its header promises", row_index_,
                         element_->count, quote(element_->name));
  }

 private:
  /// The meaning of the values that follow a line's first row.
  enum class Layout { unknown, surplus_values, several_rows };

  void decode_row(TextValues& values, Batch& batch) {
    if (row_index_ == 0) decoder_.emplace(*element_, header_);
    decoder_->decode(values, batch);
    if (++row_index_ < element_->count) return;
    ++element_;
    row_index_ = 0;
  }

  /// The values are surplus if the file has a line for each row. Only a file that has such values pays for this pass.
  Layout detect_layout(std::uint64_t line_offset) const {
    std::uint64_t row_count = 0;
    for (const Element& element : header_.elements) row_count += element.count;
    if (count_data_lines(reading_.source, header_.size) < row_count) return Layout::several_rows;
    reading_.warn_at(line_offset,
                     "values after the properties that the header declares were left out, here and in lines like it");
    return Layout::surplus_values;
  }

  Reading& reading_;
  const Header& header_;
  std::vector<Element>::const_iterator element_ = header_.elements.begin();
  std::uint64_t row_index_ = 0;
  std::optional<RowDecoder> decoder_;
  Layout layout_ = Layout::unknown;
  bool has_surplus_lines_ = false;
};

}  // namespace

void read_text(Reading& reading, const Header& header, Draft& draft) {
  TextBodyDecoder decoder(reading, header);
  Batch batch;
  read_number_rows(reading.source, header.size, [&](const Piece& piece, std::span<const NumberRow> lines) {
    batch.clear();
    for (const NumberRow& line : lines) decoder.decode_line(line, batch);
    draft.append(batch, piece.remaining);
  });
  decoder.check_complete();
}

}  // namespace diorama::formats::ply
