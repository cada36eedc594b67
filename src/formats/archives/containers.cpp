#include "formats/archives/containers.hpp"

#include <algorithm>

#include "formats/archives/deflate.hpp"
#include "formats/input/scanner.hpp"
#include "formats/limits.hpp"
#include "formats/readers.hpp"
#include "formats/unsupported.hpp"

namespace diorama::formats {
namespace {

bool is_3mf_marker(const ZipEntry& entry) {
  const std::string name = lower_case(entry.name.substr(entry.name.starts_with('/') ? 1 : 0));
  return name == "_rels/.rels" || name == "3d/3dmodel.model";
}

/// False if `source` is not a container.
bool unwrap_container(Source& source, Provenance& provenance) {
  const bool is_gzip = has_gzip_signature(source);
  // The header of a binary STL is arbitrary, so it can start with either signature.
  if ((!is_gzip && !has_zip_signature(source)) || has_binary_stl_size(source)) return false;
  // USDZ, SOG and SPZ have only the signature of their container.
  reject_unsupported_extension(get_extension(provenance.path));
  if (is_gzip) {
    source = Source(decompress_gzip(source, limits::unpacked_bytes - provenance.decompressed_size));
    provenance.decompressed_size += source.size();
    return true;
  }
  constexpr std::array zip_based_formats{"3mf", "pk3", "zae"};
  if (std::ranges::contains(zip_based_formats, get_extension(provenance.path))) return false;
  std::vector<ZipEntry> entries = list_zip_entries(source);
  if (std::ranges::any_of(entries, is_3mf_marker)) return false;

  const ModelArchive& archive =
      provenance.archive.emplace(std::exchange(source, Source(std::string_view{})), std::move(entries));
  const ZipEntry& model = archive.select_model();
  check_limit(model.size, limits::unpacked_bytes, "unpacked bytes");
  check_limit(provenance.decompressed_size += model.size, limits::unpacked_bytes, "unpacked bytes");
  source = Source(archive.extract_entry(model));
  provenance.path = strip_gzip_extension(model.name);
  provenance.entry_names += quote(model.name) + ": ";
  return true;
}

}  // namespace

std::string get_extension(const std::filesystem::path& path) {
  return lower_case(path.extension().native()).erase(0, 1);
}

std::filesystem::path strip_gzip_extension(std::filesystem::path path) {
  if (get_extension(path) == "gz") path.replace_extension();
  return path;
}

Provenance unwrap_containers(Source& source, const std::filesystem::path& path) {
  Provenance provenance{.path = strip_gzip_extension(path), .input_size = source.size()};
  for (std::uint64_t depth = 1; unwrap_container(source, provenance); ++depth)
    check_limit(depth, limits::container_depth, "nested gzip and zip containers");
  return provenance;
}

}  // namespace diorama::formats
