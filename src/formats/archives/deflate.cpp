#include "formats/archives/deflate.hpp"

#include <libdeflate.h>

#include <algorithm>
#include <memory>

#include "formats/input/bytes.hpp"

namespace diorama::formats {
namespace {

using Decompressor = std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)>;

Decompressor make_decompressor() {
  Decompressor decompressor(libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!decompressor) throw std::bad_alloc();
  return decompressor;
}

/// The trailer has the size of the last member modulo 2^32. In a truncated file those bytes are arbitrary, so they are
/// trusted only up to a plausible compression ratio.
std::uint64_t estimate_gzip_size(std::string_view input) {
  constexpr std::uint64_t max_plausible_ratio = 32;
  const std::uint64_t trailer_size = input.size() < 4 ? 0 : value_at<std::uint32_t>(&input[input.size() - 4]);
  return std::clamp<std::uint64_t>(trailer_size, input.size(), max_plausible_ratio * input.size());
}

}  // namespace

std::optional<std::size_t> inflate_exactly(std::span<const char> input, std::span<char> output) {
  std::size_t input_size = 0;
  const libdeflate_result result = libdeflate_deflate_decompress_ex(
      make_decompressor().get(), input.data(), input.size(), output.data(), output.size(), &input_size, nullptr);
  return result == LIBDEFLATE_SUCCESS ? std::optional(input_size) : std::nullopt;
}

std::uint32_t compute_crc32(std::span<const char> bytes) { return libdeflate_crc32(0, bytes.data(), bytes.size()); }

bool has_gzip_signature(const Source& source) { return source.text(0, 3) == "\x1f\x8b\x08"; }

Array<char> decompress_gzip(const Source& source, std::uint64_t max_size) {
  const std::string input = source.text();
  const Decompressor decompressor = make_decompressor();
  Array<char> output(std::min(estimate_gzip_size(input), max_size));
  std::size_t input_offset = 0;
  std::size_t output_size = 0;
  // Zeros after the last member are block padding, which gzip accepts too.
  while (input.find_first_not_of('\0', input_offset) != std::string::npos) {
    std::size_t consumed = 0;
    std::size_t produced = 0;
    const libdeflate_result result =
        libdeflate_gzip_decompress_ex(decompressor.get(), input.data() + input_offset, input.size() - input_offset,
                                      output.data() + output_size, output.size() - output_size, &consumed, &produced);
    if (result == LIBDEFLATE_SUCCESS) {
      input_offset += consumed;
      output_size += produced;
      continue;
    }
    if (result != LIBDEFLATE_INSUFFICIENT_SPACE)
      throw_parse_error("byte {}: the gzip member is truncated or corrupt", input_offset);
    if (output.size() == max_size)
      throw_load_error(ErrorKind::limit, "the unpacked bytes of the gzip stream are over the limit of {}", max_size);
    // libdeflate cannot resume, so the member restarts in a larger buffer. Geometric growth keeps the total linear.
    Array<char> larger(std::min<std::uint64_t>(4 * output.size(), max_size));
    std::copy_n(output.begin(), output_size, larger.begin());
    output = std::move(larger);
  }
  output.resize(output_size);
  return output;
}

}  // namespace diorama::formats
