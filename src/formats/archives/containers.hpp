#pragma once

#include <optional>

#include "formats/archives/model_archive.hpp"

namespace diorama::formats {

/// In lower case, without the dot.
std::string get_extension(const std::filesystem::path& path);

/// `part.stl` for `part.stl.gz`. Other paths are unchanged.
std::filesystem::path strip_gzip_extension(std::filesystem::path path);

/// Where the bytes that a reader parses came from.
struct Provenance {
  std::filesystem::path path;             ///< Without `.gz`. In an archive, it is relative to the archive's root.
  std::optional<ModelArchive> archive{};  ///< The innermost zip archive.
  std::string entry_names{};              ///< For messages: the entry of each archive, followed by ": ".
  std::uint64_t input_size = 0;           ///< Before decompression.
  std::uint64_t decompressed_size = 0;    ///< The sum over all containers.
};

/// Replaces `source` by the model inside its gzip and zip containers. A format that is itself a zip archive, such as
/// 3MF, is left to its reader.
Provenance unwrap_containers(Source& source, const std::filesystem::path& path);

}  // namespace diorama::formats
