#pragma once

#include <map>

#include "formats/reading.hpp"

namespace diorama::formats::threemf {

/// The files in a zip archive. Their names match in any letter case, with or without a leading slash or %XX escapes.
class Package {
 public:
  explicit Package(Reading& reading);

  /// What all spellings of a name have in common.
  static std::string key_of(std::string_view name);

  bool contains(std::string_view name) const { return entries_.contains(key_of(name)); }
  Array<char> unzip(std::string_view name);

  /// Counts the memory that parsing `description` is about to take, against a limit that grows with the compressed
  /// size of the entries that were unzipped.
  void charge_memory(std::uint64_t byte_count, std::string_view description);

 private:
  Reading& reading_;
  std::map<std::string, ZipEntry> entries_;
  std::uint64_t compressed_size_ = 0, charged_size_ = 0;
};

}  // namespace diorama::formats::threemf
