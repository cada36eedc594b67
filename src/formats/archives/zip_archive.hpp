#pragma once

#include <vector>

#include "formats/input/source.hpp"

namespace diorama::formats {

struct ZipEntry {
  std::string name;  ///< With forward slashes.
  std::uint64_t size;
  std::uint64_t data_offset;
  std::uint64_t max_compressed_size;  ///< The distance to the next entry's data, or to the end of the archive.
  bool encrypted;
};

bool has_zip_signature(const Source& source);

/// The regular files of a zip archive, in the order of their data.
std::vector<ZipEntry> list_zip_entries(const Source& archive);

/// Allocates `entry.size` bytes, so the caller checks that against its limit first.
Array<char> extract_zip_entry(const Source& archive, const ZipEntry& entry);

}  // namespace diorama::formats
