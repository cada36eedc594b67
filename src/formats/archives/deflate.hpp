#pragma once

#include <optional>

#include "formats/input/source.hpp"

namespace diorama::formats {

/// Inflates the raw deflate stream at the start of `input`, and returns its length. None if the stream is corrupt or
/// does not fill `output` exactly.
std::optional<std::size_t> inflate_exactly(std::span<const char> input, std::span<char> output);

std::uint32_t compute_crc32(std::span<const char> bytes);

bool has_gzip_signature(const Source& source);

/// The concatenation of all gzip members. Rejects corrupt data, and output of more than `max_size` bytes.
Array<char> decompress_gzip(const Source& source, std::uint64_t max_size);

}  // namespace diorama::formats
