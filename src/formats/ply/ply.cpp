#include "formats/images/textures.hpp"
#include "formats/input/bytes.hpp"
#include "formats/input/pieces.hpp"
#include "formats/ply/rows.hpp"
#include "formats/ply/text.hpp"
#include "formats/readers.hpp"

namespace diorama::formats {
namespace ply {
namespace {

/// The numbers of a binary file: those in a piece, and then whatever follows it in the source.
class BinaryValues {
 public:
  BinaryValues(const Source& source, Encoding encoding, const Piece& piece)
      : source_(source),
        big_endian_(encoding == Encoding::big_endian),
        window_(piece.bytes),
        window_end_(piece.offset + piece.bytes.size()) {}

  double next(Type type) {
    switch (type) {
      case Type::int8: return take<std::int8_t>();
      case Type::uint8: return take<std::uint8_t>();
      case Type::int16: return take<std::int16_t>();
      case Type::uint16: return take<std::uint16_t>();
      case Type::int32: return take<std::int32_t>();
      case Type::uint32: return take<std::uint32_t>();
      case Type::float32: return take<float>();
      default: return take<double>();
    }
  }

  /// Takes up to `most` rows that are a count of 3 and three good 32-bit indices. Returns how many it took.
  std::size_t take_triangles(std::size_t most, std::uint64_t vertex_count, Array<std::uint32_t>& corners) {
    constexpr std::size_t row_size = 13;
    std::size_t rows = 0;
    most = std::min(most, window_.size() / row_size);
    for (const char* row = window_.data(); rows < most && *row == 3; ++rows, row += row_size) {
      const auto [a, b, c] = value_at<std::array<std::uint32_t, 3>>(row + 1);
      if (std::max({a, b, c}) >= vertex_count) break;
    }
    std::uint32_t* const out = extend(corners, 3 * rows, 1).data();
    for (std::size_t i = 0; i < rows; ++i) std::memcpy(out + 3 * i, &window_[i * row_size + 1], row_size - 1);
    window_.remove_prefix(rows * row_size);
    return rows;
  }

  std::uint64_t offset() const { return window_end_ - window_.size(); }
  [[noreturn]] void throw_parse_error(std::string_view cause) const {
    formats::throw_parse_error("byte {}: {}", offset(), cause);
  }

 private:
  template <class T>
  T take() {
    if (window_.size() < sizeof(T)) refill(sizeof(T));
    const char* const bytes = window_.data();
    window_.remove_prefix(sizeof(T));
    return big_endian_ ? big_endian_at<T>(bytes) : value_at<T>(bytes);
  }

  [[gnu::noinline]] void refill(std::size_t needed) {
    const std::uint64_t start = offset();
    buffer_.resize(std::clamp<std::uint64_t>(source_.size() - start, needed, 1 << 16));
    source_.read(start, buffer_);
    window_ = {buffer_.data(), buffer_.size()};
    window_end_ = start + buffer_.size();
  }

  const Source& source_;
  bool big_endian_;
  std::string_view window_;
  std::uint64_t window_end_;
  Array<char> buffer_;
};

/// Vertices as nearly every program writes them: floats for the position and the normal, and bytes for the colour.
class PlainVertices {
 public:
  PlainVertices(const Header& header, const Element& element) : row_size_(element.least_row_size()) {
    std::size_t offset = 0;
    std::ptrdiff_t unread =
        std::ranges::count_if(element.properties, [](const Property& each) { return each.role != Role::none; });
    for (auto property = element.properties.begin(); element.properties.end() - property > 2; ++property) {
      const auto take = [&](std::optional<std::size_t>& start, std::array<Role, 3> roles, Type type) {
        for (int i = 0; i < 3; ++i) {
          if (property[i].role != roles[i] || property[i].type != type) return;
        }
        start = offset;
        unread -= 3;
      };
      take(position_, {Role::x, Role::y, Role::z}, Type::float32);
      take(normal_, {Role::nx, Role::ny, Role::nz}, Type::float32);
      take(color_, {Role::red, Role::green, Role::blue}, Type::uint8);
      offset += size_of(property->type);
    }
    if (header.encoding != Encoding::little_endian || element.kind != Element::Kind::vertex || unread != 0)
      position_.reset();
  }

  explicit operator bool() const { return position_.has_value(); }

  void decode(std::string_view rows, Batch& batch) const {
    const auto column = [&](const std::optional<std::size_t>& start, auto& array, const auto& value_of) {
      if (!start) return;
      array.resize(rows.size() / row_size_);
      for (std::size_t i = 0; i < array.size(); ++i) array[i] = value_of(&rows[*start + i * row_size_]);
    };
    column(position_, batch.positions, [](const char* bytes) { return glm::dvec3(value_at<Vec3>(bytes)); });
    column(normal_, batch.normals, [](const char* bytes) { return value_at<Vec3>(bytes); });
    column(color_, batch.colors, [](const char* bytes) { return Color(bytes[0], bytes[1], bytes[2]); });
  }

 private:
  std::size_t row_size_;
  std::optional<std::size_t> position_, normal_, color_;  ///< Where in a row each starts.
};

/// Rows of one size are read by all threads. Returns where they end.
std::uint64_t read_even_rows(const Source& source, const Header& header, const Element& element, std::uint64_t begin,
                             Draft& draft) {
  const std::size_t row_size = element.least_row_size();
  const Cuts cuts = cut_records(source, begin, element.count, row_size, quote(element.name) + " rows");
  const PlainVertices plain(header, element);
  read_pieces<Batch>(
      source, cuts,
      [&](const Piece& piece, Batch& batch) {
        batch.clear();
        if (plain) return plain.decode(piece.bytes, batch);
        RowDecoder decoder(element, header);
        BinaryValues values(source, header.encoding, piece);
        for (std::size_t row = piece.bytes.size() / row_size; row > 0; --row) decoder.decode(values, batch);
      },
      [&](const Piece& piece, const Batch& batch) { draft.append(batch, piece.remaining); });
  return cuts.back();
}

/// Whether the rows are faces as nearly every program writes them.
bool has_plain_faces(const Header& header, const Element& element) {
  const Property& list = element.properties[0];
  return header.encoding == Encoding::little_endian && element.kind == Element::Kind::face &&
         element.properties.size() == 1 && list.role == Role::corners && list.length_type == Type::uint8 &&
         (list.type == Type::int32 || list.type == Type::uint32);
}

/// Where a row with lists starts is known only once those before it are read. Returns where they end.
std::uint64_t read_uneven_rows(const Source& source, const Header& header, const Element& element, std::uint64_t begin,
                               Draft& draft) {
  constexpr std::uint64_t batch_rows = 1 << 14;
  const bool is_plain = has_plain_faces(header, element);
  RowDecoder decoder(element, header);
  BinaryValues values(source, header.encoding, {{}, begin, 1});
  Batch batch;
  for (std::uint64_t left = element.count; left > 0; left -= std::min(left, batch_rows)) {
    const std::uint64_t start = values.offset();
    batch.clear();
    for (std::uint64_t rows = std::min(left, batch_rows); rows > 0; --rows) {
      if (is_plain) rows -= values.take_triangles(rows - 1, header.vertex_count, batch.faces.corners);
      decoder.decode(values, batch);
    }
    draft.append(batch, std::min(left / batch_rows, (source.size() - start) / (values.offset() - start)) + 1);
    source.report_progress(values.offset());
  }
  return values.offset();
}

void read_binary(const Source& source, const Header& header, Draft& draft) {
  std::uint64_t offset = header.size;
  for (const Element& element : header.elements) {
    offset = (element.has_lists() ? read_uneven_rows : read_even_rows)(source, header, element, offset, draft);
  }
}

/// One part for each TextureFile comment, then an untextured one. Only the textures that faces use are loaded.
std::vector<DraftPart> load_texture_parts(Reading& reading, const Header& header, const Draft& draft) {
  const std::vector<std::string>& files = header.texture_files;
  const bool has_texture_indices = !draft.part_runs.empty();
  std::vector<DraftPart> parts(has_texture_indices ? files.size() + 1 : 1);
  if (draft.uvs.empty() && draft.corner_uvs.empty()) return parts;
  if (files.size() > 1 && !has_texture_indices)
    reading.warn("the faces have no 'texnumber' property, so only the first of the {} textures is used", files.size());

  std::vector<bool> is_used(files.size() + 1);
  is_used[0] = !has_texture_indices;
  for (const PartRun& run : draft.part_runs) is_used[run.part_index] = true;
  Textures textures(reading);
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (is_used[i]) parts[i].material.map.texture = textures.from_file(reading.path.parent_path(), files[i]);
  }
  return parts;
}

}  // namespace
}  // namespace ply

void read_ply(Reading& reading) {
  const ply::Header header = ply::read_header(reading.source);
  for (const std::string& name : header.texture_files) reading.references.record(reading.path.parent_path(), name);
  Draft draft;
  if (header.encoding == ply::Encoding::text) {
    ply::read_text(reading, header, draft);
  } else {
    ply::read_binary(reading.source, header, draft);
  }

  const std::vector<DraftPart> parts = ply::load_texture_parts(reading, header, draft);
  add_draft_parts(reading, std::move(draft), parts);
}

}  // namespace diorama::formats
