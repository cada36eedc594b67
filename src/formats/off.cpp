#include "formats/assembly/draft.hpp"
#include "formats/input/number_rows.hpp"
#include "formats/input/scanner.hpp"
#include "formats/readers.hpp"

namespace diorama::formats {
namespace {

/// The keyword is `[ST][C][N][4][n]OFF`: UVs, colours, normals, a fourth coordinate to divide by, and a dimension.
struct OffHeader {
  bool uvs = false, colors = false, normals = false, homogeneous = false;
  std::uint64_t dimension = 3, vertices = 0, faces = 0;
  std::uint64_t size = 0;
};

OffHeader read_off_header(const Source& source) {
  const std::string text = source.text(source.text_start(), 1 << 16);
  Scanner line(text, source.text_start());
  const auto next_count = [&] {
    if (!line.more()) line.next_line();
    return line.count();
  };
  const auto starts_header = [&] { return is_off_keyword(Scanner(line).word()) || is_digit(line.peek()); };
  while (line.next_line() && !starts_header()) continue;

  OffHeader header;
  if (is_off_keyword(Scanner(line).word())) {
    std::string prefix;
    while (to_lower(line.peek()) != 'o') {
      prefix += line.peek();
      line.take(prefix.back());
    }
    // A small n means a dimension, unless the whole keyword is in small letters.
    const bool has_dimension = prefix.ends_with('n') && line.peek() == 'O';
    const auto has = [letters = lower_case(prefix).substr(0, prefix.size() - has_dimension)](char c) {
      return letters.contains(c);
    };
    header = {has('s'), has('c'), has('n'), has('4')};
    for (int i = 0; i < 3; ++i) line.take(line.peek());  // Some files leave no space before the counts.
    if (is_word(Scanner(line).word(), "binary"))
      throw_parse_error_at(line.offset(), "it is binary OFF, and only text is read");
    if (has_dimension) header.dimension = next_count();
    if (header.dimension != 2 && header.dimension != 3)
      throw_parse_error_at(line.offset(), "it has {} dimensions", header.dimension);
  }
  header.vertices = next_count();
  header.faces = next_count();
  line.skip_line();
  header.size = line.offset();
  if (header.vertices + header.faces > source.size()) {
    throw_parse_error_at(header.size, "the header promises {} vertices and {} faces in a file of {} bytes",
                         header.vertices, header.faces, source.size());
  }
  return header;
}

Vec3 next_triple(NumberRow& row) { return glm::dvec3{row.next(), row.next(), row.next()}; }

void add_off_vertex(const OffHeader& header, NumberRow row, Batch& batch) {
  const glm::dvec3 position{row.next(), row.next(), header.dimension == 3 ? row.next() : 0};
  batch.positions.push_back(header.homogeneous ? position / row.next() : position);
  if (header.normals) batch.normals.push_back(next_triple(row));
  if (header.colors) batch.levels.push_back(row.numbers.size() >= (header.uvs ? 5 : 3) ? next_triple(row) : no_level);
}

void add_off_face(const OffHeader& header, NumberRow row, Batch& batch) {
  const double claimed = row.next();
  if (!(claimed >= 0 && claimed <= static_cast<double>(row.numbers.size()))) {
    throw_parse_error_at(row.offset, "a face of {:.15g} corners lists {}", claimed, row.numbers.size());
  }
  const auto size = static_cast<std::size_t>(claimed);
  Array<std::uint32_t>& corners = size == 2 ? batch.lines : batch.faces.corners;
  for (std::size_t i = 0; i < size; ++i) {
    const double index = row.next();
    if (!is_index(index, header.vertices))
      throw_parse_error_at(row.offset, "index {:.15g} is not one of the {} vertices", index, header.vertices);
    corners.push_back(static_cast<std::uint32_t>(index));
  }
  // One more number is a place in a colour map, which the file does not hold.
  if (size == 2 || !batch.close_face(size) || row.numbers.size() < 3) return;
  const Vec3 channels = next_triple(row);
  batch.corner_colors.resize(corners.size() - size, plain_color);
  batch.corner_colors.resize(corners.size(),
                             to_color(channels, std::max({channels.r, channels.g, channels.b}) > 1 ? 255 : 1));
}

}  // namespace

bool is_off_keyword(std::string_view word) {
  const std::string lower = lower_case(word);
  const std::size_t start = lower.find_first_not_of("stcn4");
  return start <= 6 && lower.substr(start, 3) == "off" &&
         lower.find_first_not_of("0123456789", start + 3) == std::string::npos;
}

void read_off(Reading& reading) {
  const OffHeader header = read_off_header(reading.source);
  Draft draft;
  Batch batch;
  std::uint64_t done = 0;
  read_number_rows(reading.source, header.size, [&](const Piece& piece, std::span<const NumberRow> rows) {
    batch.clear();
    for (const NumberRow& row : rows) {
      if (done < header.vertices + header.faces)
        (done < header.vertices ? add_off_vertex : add_off_face)(header, row, batch);
      ++done;
    }
    draft.append(batch, piece.remaining);
  });
  if (done < header.vertices + header.faces) {
    throw_parse_error_at(reading.source.size() - 1,
                         "the file ends after {} of the {} vertices and faces that its header promises", done,
                         header.vertices + header.faces);
  }
  if (done > header.vertices + header.faces) reading.warn("lines after those that the header promises were left out");
  add_draft(reading, std::move(draft));
}

}  // namespace diorama::formats
