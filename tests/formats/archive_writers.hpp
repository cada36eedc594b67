#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace diorama::test {

/// Names and contents.
using ZipFiles = std::vector<std::pair<std::string, std::string>>;

/// Deflated by minizip, with 64-bit sizes, as the slicers write it.
std::string make_zip(const ZipFiles& files);

/// Falsifies the uncompressed size in the local header and the central directory.
std::string set_first_entry_size(std::string zip, std::uint32_t size);

/// Highly compressible data.
std::string repeat_text(std::string_view text, std::size_t count);

/// One member, written by zlib.
std::string make_gzip(std::string_view bytes);

}  // namespace diorama::test
