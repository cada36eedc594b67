#include "formats/las/crs.hpp"

#include <algorithm>
#include <optional>

#include "formats/input/bytes.hpp"
#include "formats/input/scanner.hpp"

namespace diorama::formats {
namespace {

/// Parses a GeoKeyDirectoryTag (GeoTIFF 1.0, section 2.4): a header and then keys, each of four 16-bit values.
LasCrs parse_geo_keys(std::string_view payload) {
  constexpr std::uint16_t model_type_key = 1024, geographic_crs_key = 2048, projected_crs_key = 3072,
                          vertical_units_key = 4099;
  constexpr std::uint16_t geographic_model = 2, foot = 9002, us_survey_foot = 9003;
  LasCrs crs;
  std::uint16_t model_type = 0;
  bool has_geographic_crs = false, has_projected_crs = false;
  for (std::size_t offset = 8; offset + 8 <= payload.size(); offset += 8) {
    const auto [key, location, count, value] = value_at<std::array<std::uint16_t, 4>>(&payload[offset]);
    if (location != 0 || value == 0) continue;
    if (key == model_type_key) model_type = value;
    has_geographic_crs |= key == geographic_crs_key;
    has_projected_crs |= key == projected_crs_key;
    if (key == vertical_units_key && value == foot) crs.meters_per_vertical_unit = 0.3048;
    if (key == vertical_units_key && value == us_survey_foot) crs.meters_per_vertical_unit = 1200.0 / 3937;
  }
  crs.is_geographic = model_type == 0 ? has_geographic_crs && !has_projected_crs : model_type == geographic_model;
  return crs;
}

/// Parses WKT 1 or 2. A projected CRS contains the geographic one that it is based on.
LasCrs parse_crs_wkt(std::string_view payload) {
  std::string wkt = lower_case(payload);
  std::erase_if(wkt, is_space);
  const auto find_keyword = [&](std::initializer_list<std::string_view> keywords) {
    std::size_t offset = std::string::npos;
    for (const std::string_view keyword : keywords) offset = std::min(offset, wkt.find(keyword));
    return offset;
  };
  LasCrs crs;
  crs.is_geographic = find_keyword({"geogcs[", "cs[ellipsoidal"}) != std::string::npos &&
                      find_keyword({"projcs[", "projcrs[", "projectedcrs["}) == std::string::npos;
  // UNIT["US survey foot",0.3048006096]
  const std::size_t unit = wkt.find("unit[", find_keyword({"vert_cs[", "vertcs[", "vertcrs[", "verticalcrs["}));
  if (const std::size_t comma = wkt.find(',', unit); comma != std::string::npos) {
    double factor = 0;
    scan_number(&wkt[comma + 1], wkt.data() + wkt.size(), factor);
    if (factor > 0 && std::isfinite(factor)) crs.meters_per_vertical_unit = factor;
  }
  return crs;
}

struct CrsRecords {
  std::optional<LasCrs> geo_keys, wkt;
};

/// Scans `count` records in `[offset, end)`. The payload size has 16 bits in a VLR and 64 in an extended one.
template <class PayloadSize>
void scan_crs_records(const Source& source, std::uint64_t offset, std::uint64_t end, std::uint32_t count,
                      CrsRecords& records) {
  constexpr std::size_t header_size = 52 + sizeof(PayloadSize), max_payload_size = 1 << 16;
  constexpr std::uint32_t max_record_count = 4096;
  constexpr std::uint16_t geo_keys_record = 34735, wkt_record = 2112;
  for (std::uint32_t i = 0; i < std::min(count, max_record_count) && offset <= end && end - offset >= header_size;
       ++i) {
    const std::string header = source.text(offset, header_size);
    const std::uint64_t payload_size = value_at<PayloadSize>(&header[20]);
    offset += header_size;
    if (payload_size > end - offset) return;
    if (header.substr(2).starts_with("LASF_Projection") && payload_size <= max_payload_size) {
      const auto record_id = value_at<std::uint16_t>(&header[18]);
      if (record_id == geo_keys_record) records.geo_keys = parse_geo_keys(source.text(offset, payload_size));
      if (record_id == wkt_record) records.wkt = parse_crs_wkt(source.text(offset, payload_size));
    }
    offset += payload_size;
  }
}

}  // namespace

LasCrs read_las_crs(const Source& source) {
  std::string header = source.text(0, 247);
  header.resize(247);
  const std::uint64_t points_offset = std::min<std::uint64_t>(value_at<std::uint32_t>(&header[96]), source.size());
  CrsRecords records;
  scan_crs_records<std::uint16_t>(source, value_at<std::uint16_t>(&header[94]), points_offset,
                                  value_at<std::uint32_t>(&header[100]), records);
  if (const bool is_1_4 = header[25] >= 4; is_1_4) {
    scan_crs_records<std::uint64_t>(source, value_at<std::uint64_t>(&header[235]), source.size(),
                                    value_at<std::uint32_t>(&header[243]), records);
  }
  const bool prefers_wkt = (header[6] & 0x10) != 0;
  return records.wkt && (prefers_wkt || !records.geo_keys) ? *records.wkt : records.geo_keys.value_or(LasCrs{});
}

}  // namespace diorama::formats
