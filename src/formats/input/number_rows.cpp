#include "formats/input/number_rows.hpp"

#include "formats/input/scanner.hpp"

namespace diorama::formats {
namespace {

struct Rows {
  Array<double> numbers;
  std::vector<NumberRow> rows;

  void parse(const Piece& piece) {
    // A number and its separator take two bytes at least, so the rows' spans are never moved.
    numbers.resize(piece.bytes.size() / 2 + 1);
    rows.clear();
    double* end = numbers.data();
    for (Scanner line(piece.bytes, piece.offset); line.next_line();) {
      const std::uint64_t offset = line.offset();
      const double* const begin = end;
      while (line.more()) *end++ = line.number();
      rows.push_back({{begin, end}, offset});
    }
  }
};

}  // namespace

void read_number_rows(const Source& source, std::uint64_t begin,
                      const std::function<void(const Piece&, std::span<const NumberRow>)>& use) {
  read_pieces<Rows>(
      source, cut_lines(source, begin), [](const Piece& piece, Rows& rows) { rows.parse(piece); },
      [&](const Piece& piece, const Rows& rows) { use(piece, rows.rows); });
}

}  // namespace diorama::formats
