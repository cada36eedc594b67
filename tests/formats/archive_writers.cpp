#include "archive_writers.hpp"

#include <minizip/zip.h>
#include <zlib.h>

#include "support.hpp"

namespace diorama::test {

std::string make_zip(const ZipFiles& files) {
  const TemporaryDirectory directory;
  zipFile archive = zipOpen64((directory / "a.zip").c_str(), APPEND_STATUS_CREATE);
  for (const auto& [name, bytes] : files) {
    zipOpenNewFileInZip64(archive, name.c_str(), nullptr, nullptr, 0, nullptr, 0, nullptr, Z_DEFLATED, 4, 1);
    zipWriteInFileInZip(archive, bytes.data(), bytes.size());
    zipCloseFileInZip(archive);
  }
  zipClose(archive, nullptr);
  return contents(directory / "a.zip");
}

std::string set_first_entry_size(std::string zip, std::uint32_t size) {
  zip.replace(22, 4, bytes_of(size));
  return zip.replace(zip.find("PK\1\2") + 24, 4, bytes_of(size));
}

std::string repeat_text(std::string_view text, std::size_t count) {
  const std::size_t size = text.size() * count;
  std::string result(text);
  result.reserve(size);
  while (result.size() < size) result.append(result, 0, size - result.size());
  return result;
}

std::string make_gzip(std::string_view bytes) {
  const TemporaryDirectory directory;
  gzFile file = gzopen((directory / "a.gz").c_str(), "wb");
  gzwrite(file, bytes.data(), bytes.size());
  gzclose(file);
  return contents(directory / "a.gz");
}

}  // namespace diorama::test
