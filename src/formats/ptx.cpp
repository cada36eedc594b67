// Leica's PTX: a sequence of scans, each a ten-line header and then one line for each cell of the scan's grid.

#include "formats/assembly/draft.hpp"
#include "formats/input/number_rows.hpp"
#include "formats/input/scanner.hpp"
#include "formats/limits.hpp"
#include "formats/readers.hpp"

namespace diorama::formats {
namespace {

/// Numbers on each header line: the column and row counts, the scanner's position and axes, and a 4x4 transform.
constexpr std::array<std::size_t, 10> ptx_header_widths{1, 1, 3, 3, 3, 3, 4, 4, 4, 4};
constexpr std::size_t ptx_first_transform_line = 6;

class PtxParser {
 public:
  /// Appends the point on `row` to `batch`, unless the row belongs to a header or has no return.
  void parse_row(const NumberRow& row, Batch& batch) {
    if (header_line_ < ptx_header_widths.size()) {
      parse_header_row(row);
    } else {
      parse_point_row(row, batch);
      ++parsed_count_;
    }
    if (header_line_ == ptx_header_widths.size() && parsed_count_ == point_count_) {
      header_line_ = 0;
      parsed_count_ = 0;
      ++scan_number_;
    }
  }

  void check_complete(std::uint64_t file_size) const {
    if (header_line_ == 0) return;
    if (header_line_ < ptx_header_widths.size())
      throw_parse_error_at(file_size - 1, "the file ends in the header of scan {}", scan_number_);
    throw_parse_error_at(file_size - 1, "the file ends after {} of the {} points of scan {}", parsed_count_,
                         point_count_, scan_number_);
  }

 private:
  void parse_header_row(const NumberRow& row) {
    const std::span<const double> numbers = row.numbers;
    if (numbers.size() != ptx_header_widths[header_line_]) {
      throw_parse_error_at(row.offset, "expected {} number{} on header line {} of scan {}, not {}",
                           ptx_header_widths[header_line_], header_line_ < 2 ? "" : "s", header_line_ + 1, scan_number_,
                           numbers.size());
    }
    if (header_line_ < 2) {
      if (!is_index(numbers[0], limits::vertices + 1))
        throw_parse_error_at(row.offset, "{:.15g} is not a valid {} count", numbers[0],
                             header_line_ == 0 ? "column" : "row");
      point_count_ = (header_line_ == 0 ? 1 : point_count_) * static_cast<std::uint64_t>(numbers[0]);
    } else if (header_line_ >= ptx_first_transform_line) {
      // The matrix multiplies row vectors, so each line is a column here, and the last is the translation.
      world_from_scan_[static_cast<int>(header_line_ - ptx_first_transform_line)] = {numbers[0], numbers[1],
                                                                                     numbers[2]};
    }
    ++header_line_;
  }

  /// x, y and z, then an optional intensity, then optionally red, green and blue.
  void parse_point_row(const NumberRow& row, Batch& batch) const {
    const std::span<const double> numbers = row.numbers;
    if (numbers.size() < 3) {
      throw_parse_error_at(row.offset,
                           "expected point {} of the {} of scan {}, but the line has fewer than three numbers",
                           parsed_count_ + 1, point_count_, scan_number_);
    }
    const glm::dvec3 position(numbers[0], numbers[1], numbers[2]);
    if (position == glm::dvec3{0}) return;
    if (numbers.size() >= 6) {
      const auto channels = numbers.subspan(numbers.size() == 6 ? 3 : 4);
      batch.colors.resize(batch.positions.size(), plain_color);
      batch.colors.push_back(to_color(Vec3(channels[0], channels[1], channels[2]), 255));
    }
    batch.positions.push_back(world_from_scan_ * glm::dvec4(position, 1));
  }

  std::size_t scan_number_ = 1, header_line_ = 0;
  std::uint64_t point_count_ = 0, parsed_count_ = 0;
  glm::dmat4x3 world_from_scan_{1};
};

}  // namespace

bool has_ptx_header(const std::string& head) {
  Scanner line(head, 0);
  for (const std::size_t width : ptx_header_widths) {
    if (!line.next_line()) return false;
    for (std::size_t i = 0; i < width; ++i) {
      if (!is_any_number(line.word())) return false;
    }
    if (line.more()) return false;
  }
  return true;
}

void read_ptx(Reading& reading) {
  PtxParser parser;
  Draft draft;
  Batch batch;
  read_number_rows(reading.source, reading.source.text_start(),
                   [&](const Piece& piece, std::span<const NumberRow> rows) {
                     batch.clear();
                     for (const NumberRow& row : rows) parser.parse_row(row, batch);
                     draft.append(batch, piece.remaining);
                   });
  parser.check_complete(reading.source.size());
  add_draft(reading, std::move(draft));
}

}  // namespace diorama::formats
