#include "base/deflate.hpp"

#include <libdeflate.h>

#include <cstring>
#include <memory>

namespace diorama {
namespace {

void append_big_endian(std::string& bytes, std::uint32_t value) {
  for (const int shift : {24, 16, 8, 0}) bytes += static_cast<char>(value >> shift);
}

void append_chunk(std::string& file, std::string_view type, std::string_view data) {
  append_big_endian(file, data.size());
  const std::size_t start = file.size();
  file.append(type).append(data);
  append_big_endian(file, libdeflate_crc32(0, &file[start], file.size() - start));
}

}  // namespace

std::string zlib_compress(std::string_view bytes, Effort effort) {
  const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
      libdeflate_alloc_compressor(static_cast<int>(effort)), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  Array<char> packed(libdeflate_zlib_compress_bound(compressor.get(), bytes.size()));
  return {packed.data(),
          libdeflate_zlib_compress(compressor.get(), bytes.data(), bytes.size(), packed.data(), packed.size())};
}

std::string png_of(const Image& image, Point corner, Size part, Effort effort) {
  // Renderings have few colours in long runs, which deflate finds best with no filter.
  const std::size_t row_bytes = 1 + part.width * sizeof(Color);
  Array<char> rows(row_bytes * part.height);
  for (int y = 0; y < part.height; ++y) {
    rows[y * row_bytes] = 0;
    std::memcpy(&rows[y * row_bytes + 1], &image.at(corner.x, corner.y + y), row_bytes - 1);
  }
  std::string header, file = "\x89PNG\r\n\x1a\n";
  append_big_endian(header, part.width);
  append_big_endian(header, part.height);
  constexpr char bit_depth = 8, color_and_alpha = 6;
  append_chunk(file, "IHDR", header.append({bit_depth, color_and_alpha, 0, 0, 0}));
  append_chunk(file, "IDAT", zlib_compress({rows.data(), rows.size()}, effort));
  append_chunk(file, "IEND", "");
  return file;
}

}  // namespace diorama
