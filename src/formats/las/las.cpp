#include "formats/assembly/draft.hpp"
#include "formats/input/bytes.hpp"
#include "formats/input/pieces.hpp"
#include "formats/las/crs.hpp"
#include "formats/las/projection.hpp"
#include "formats/limits.hpp"
#include "formats/readers.hpp"

namespace diorama::formats {
namespace {

using Channels = glm::vec<3, std::uint16_t>;

/// The size of a point, and where its colour is, in each of the specification's point data record formats.
struct RecordFormat {
  std::size_t size, color;
};
constexpr std::array<RecordFormat, 11> record_formats{
    {{20, 0}, {28, 0}, {26, 20}, {34, 28}, {57, 0}, {63, 28}, {30, 0}, {36, 30}, {38, 30}, {59, 0}, {67, 30}}};

struct LasHeader {
  std::uint64_t start, count;
  std::size_t record_size, color;
  glm::dvec3 scale, offset;
  std::uint8_t withheld_mask = 0;  ///< In byte 15 of a record. A withheld point counts as deleted.

  bool is_withheld(const char* record) const { return (record[15] & withheld_mask) != 0; }
  glm::dvec3 get_position(const char* record) const {
    return glm::dvec3(value_at<glm::ivec3>(record)) * scale + offset;
  }
};

LasHeader read_las_header(const Source& source) {
  std::string bytes(227, '\0');
  source.read(0, bytes);
  const auto format = value_at<std::uint8_t>(&bytes[104]);
  if (format >= 64)
    throw_parse_error(
        "it is LAZ, which is compressed; convert it with: laszip -i scan.laz -o scan.las, or: pdal translate scan.laz "
        "scan.las");
  if (format >= record_formats.size()) throw_parse_error("byte 104: {} is not a LAS point format", format);
  LasHeader header{value_at<std::uint32_t>(&bytes[96]),  value_at<std::uint32_t>(&bytes[107]),
                   value_at<std::uint16_t>(&bytes[105]), record_formats[format].color,
                   value_at<glm::dvec3>(&bytes[131]),    value_at<glm::dvec3>(&bytes[155])};
  if (header.record_size < record_formats[format].size)
    throw_parse_error("byte 105: {} bytes are too few for a point of format {}", header.record_size, format);
  // In LAS 1.0, the class number fills the byte.
  header.withheld_mask = format >= 6 ? 0x04 : bytes[25] >= 1 ? 0x80 : 0;
  if (const bool is_1_4 = bytes[25] >= 4; is_1_4 && header.count == 0) {
    source.read(247, std::span(bytes).first(8));
    header.count = value_at<std::uint64_t>(bytes.data());
  }
  return header;
}

/// Reads up to 1,024 records from all over the file, and returns those that are not withheld.
std::vector<std::string> sample_las_records(const Source& source, const LasHeader& header) {
  constexpr std::size_t max_prefix_size = 36;  // Up to the end of the color in any format.
  std::vector<std::string> records;
  for (std::uint64_t i = 0; i < header.count; i += header.count / 1024 + 1) {
    std::string record =
        source.text(header.start + i * header.record_size, std::min(header.record_size, max_prefix_size));
    if (!header.is_withheld(record.data())) records.push_back(std::move(record));
  }
  return records;
}

/// Colours should fill 16 bits, but many programs write 8.
int color_shift(std::span<const std::string> records, const LasHeader& header) {
  const auto has_16_bits = [&](const std::string& record) {
    const auto color = value_at<Channels>(&record[header.color]);
    return (color.r | color.g | color.b) > 255;
  };
  return header.color != 0 && std::ranges::any_of(records, has_16_bits) ? 8 : 0;
}

std::optional<MapProjection> select_las_projection(std::span<const std::string> records, const LasHeader& header) {
  std::vector<glm::dvec2> positions;
  for (const std::string& record : records) positions.emplace_back(header.get_position(record.data()));
  return MapProjection::select(positions);
}

}  // namespace

void read_las(Reading& reading) {
  const LasHeader header = read_las_header(reading.source);
  const Cuts cuts = cut_records(reading.source, header.start, header.count, header.record_size, "points");
  check_limit(header.count, limits::vertices, "points");
  const LasCrs crs = read_las_crs(reading.source);
  const bool needs_sample = crs.is_geographic || header.color != 0;
  const auto sample = needs_sample ? sample_las_records(reading.source, header) : std::vector<std::string>{};
  const auto projection = crs.is_geographic ? select_las_projection(sample, header) : std::nullopt;
  if (projection) {
    reading.model.projection = projection->get_name();
    reading.model.unit = "m";
  }
  const auto byte = [shift = color_shift(sample, header)](int channel) {
    return static_cast<std::uint8_t>(std::min(channel >> shift, 255));
  };
  Draft draft;
  read_pieces<Batch>(
      reading.source, cuts,
      [&](const Piece& piece, Batch& batch) {
        const std::size_t count = piece.bytes.size() / header.record_size;
        batch.positions.resize(count);
        batch.colors.resize(header.color != 0 ? count : 0);
        std::size_t kept_count = 0;
        for (std::size_t i = 0; i < count; ++i) {
          const char* const record = &piece.bytes[i * header.record_size];
          if (header.is_withheld(record)) continue;
          if (header.color != 0) {
            const auto color = value_at<Channels>(record + header.color);
            batch.colors[kept_count] = {byte(color.r), byte(color.g), byte(color.b)};
          }
          batch.positions[kept_count++] = header.get_position(record);
        }
        batch.positions.resize(kept_count);
        batch.colors.resize(header.color != 0 ? kept_count : 0);
        if (!projection) return;
        for (glm::dvec3& position : batch.positions)
          position = {projection->project(position), position.z * crs.meters_per_vertical_unit};
      },
      [&](const Piece& piece, const Batch& batch) { draft.append(batch, piece.remaining); });
  if (header.count > 0 && draft.vertex_count() == 0)
    throw_parse_error("all of its {} points are flagged as withheld", header.count);
  add_draft(reading, std::move(draft));
}

}  // namespace diorama::formats
