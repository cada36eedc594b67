#pragma once

#include <filesystem>
#include <map>

#include "formats/archives/zip_archive.hpp"

namespace diorama::formats {

/// A zip archive that holds one model and the files that it refers to.
class ModelArchive {
 public:
  ModelArchive(Source source, std::vector<ZipEntry> entries);

  /// Rejects an archive with no model or with several, and lists what it holds.
  const ZipEntry& select_model() const;

  /// The entry at `path` from the archive's root, in any letter case. Null if there is none.
  const ZipEntry* find_by_path(const std::filesystem::path& path) const;
  /// Null unless exactly one entry, in any directory, has this file name.
  const ZipEntry* find_by_file_name(const std::filesystem::path& file_name) const;

  Array<char> extract_entry(const ZipEntry& entry) const { return extract_zip_entry(source_, entry); }

 private:
  Source source_;
  std::vector<ZipEntry> entries_;
  std::map<std::string, std::size_t> index_by_path_;
  std::multimap<std::string, std::size_t> index_by_file_name_;
};

}  // namespace diorama::formats
