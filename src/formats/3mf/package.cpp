#include "formats/3mf/package.hpp"

#include <algorithm>

#include "formats/input/scanner.hpp"
#include "formats/input/uri.hpp"
#include "formats/limits.hpp"

namespace diorama::formats::threemf {

Package::Package(Reading& reading) : reading_(reading) {
  for (const ZipEntry& entry : list_zip_entries(reading.source)) entries_.insert_or_assign(key_of(entry.name), entry);
}

std::string Package::key_of(std::string_view name) {
  std::string key = lower_case(percent_decoded(name));
  std::ranges::replace(key, '\\', '/');
  return key.erase(0, key.find_first_not_of("./"));
}

Array<char> Package::unzip(std::string_view name) {
  const auto found = entries_.find(key_of(name));
  if (found == entries_.end()) throw_parse_error("the archive has no {}", quote(name));
  const ZipEntry& entry = found->second;
  reading_.spend_bytes(entry.size);
  // The input is smaller than the package if that is inside another container.
  compressed_size_ = std::min(compressed_size_ + entry.max_compressed_size, reading_.provenance.input_size);
  return extract_zip_entry(reading_.source, entry);
}

void Package::charge_memory(std::uint64_t byte_count, std::string_view description) {
  const std::uint64_t limit = limits::parsed_3mf_base_bytes + limits::parsed_3mf_ratio * compressed_size_;
  if (charged_size_ + byte_count > limit) {
    throw_load_error(ErrorKind::limit,
                     "{} would take {} bytes of memory, which is over the limit of {} for {} compressed bytes",
                     description, charged_size_ + byte_count, limit, compressed_size_);
  }
  charged_size_ += byte_count;
}

}  // namespace diorama::formats::threemf
