#include "formats/archives/zip_archive.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <clocale>
#include <memory>

#include "formats/archives/deflate.hpp"
#include "formats/input/bytes.hpp"

// libarchive parses the archive and decodes the rare compression methods. Deflate goes to libdeflate, which is about
// three times as fast as the zlib inside libarchive.

namespace diorama::formats {
namespace {

constexpr std::string_view local_header_signature = "PK\3\4";

/// A libarchive reader over a Source.
class ZipReader {
 public:
  /// `enable_format` selects the seekable or the streamable zip reader, which starts at `offset`.
  ZipReader(const Source& source, std::uint64_t offset, int (*enable_format)(archive*))
      : source_(source), offset_(offset), handle_(archive_read_new(), archive_read_free) {
    if (!handle_) throw std::bad_alloc();
    enable_format(get_handle());
    archive_read_set_callback_data(get_handle(), this);
    archive_read_set_read_callback(get_handle(), read_block);
    archive_read_set_seek_callback(get_handle(), seek_offset);
    is_open_ = archive_read_open1(get_handle()) == ARCHIVE_OK;
  }
  ZipReader(const ZipReader&) = delete;

  bool is_open() const { return is_open_; }
  archive* get_handle() const { return handle_.get(); }

  std::string get_error() const {
    const char* const message = archive_error_string(get_handle());
    return message ? message : "unexpected end of data";
  }

 private:
  static la_ssize_t read_block(archive* /*handle*/, void* context, const void** block) {
    ZipReader& self = *static_cast<ZipReader*>(context);
    if (self.offset_ >= self.source_.size()) return 0;
    const std::size_t size = std::min<std::uint64_t>(self.buffer_.size(), self.source_.size() - self.offset_);
    try {
      self.source_.read(self.offset_, {self.buffer_.data(), size});
    } catch (const ParseError&) {
      return ARCHIVE_FATAL;
    }
    self.offset_ += size;
    *block = self.buffer_.data();
    return static_cast<la_ssize_t>(size);
  }

  static la_int64_t seek_offset(archive* /*handle*/, void* context, la_int64_t offset, int whence) {
    ZipReader& self = *static_cast<ZipReader*>(context);
    const std::uint64_t base = whence == SEEK_END ? self.source_.size() : whence == SEEK_CUR ? self.offset_ : 0;
    const std::uint64_t target = base + static_cast<std::uint64_t>(offset);
    if (target > self.source_.size()) return ARCHIVE_FATAL;
    self.offset_ = target;
    return static_cast<la_int64_t>(target);
  }

  const Source& source_;
  std::uint64_t offset_;
  std::array<char, 4096> buffer_;
  std::unique_ptr<archive, int (*)(archive*)> handle_;
  bool is_open_ = false;
};

/// libarchive converts entry names to the thread's locale, and drops those that the "C" locale cannot represent.
class ScopedUtf8Locale {
 public:
  ScopedUtf8Locale() {
    static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    previous_ = uselocale(utf8);
  }
  ScopedUtf8Locale(const ScopedUtf8Locale&) = delete;
  ~ScopedUtf8Locale() { uselocale(previous_); }

 private:
  locale_t previous_;
};

/// The fields of a local file header that libarchive does not expose (APPNOTE.TXT 4.3.7).
struct ZipLocalHeader {
  std::uint64_t offset;
  bool has_data_descriptor;  ///< The CRC-32 follows the data.
  std::uint16_t method;
  std::uint32_t crc;
};

/// The header whose name and extra field, of up to 65,535 bytes each, end at `data_offset`.
std::optional<ZipLocalHeader> find_local_header(const Source& source, std::uint64_t data_offset) {
  constexpr std::uint64_t fixed_size = 30;
  for (const std::uint64_t window_size : {std::uint64_t{1024}, fixed_size + 2 * 0xffff}) {
    const std::uint64_t start = data_offset - std::min(data_offset, window_size);
    const std::string window = source.text(start, data_offset - start);
    for (std::size_t index = window.find(local_header_signature);
         index != std::string::npos && index + fixed_size <= window.size();
         index = window.find(local_header_signature, index + 1)) {
      const auto read_field = [&](std::size_t offset) { return value_at<std::uint16_t>(&window[index + offset]); };
      if (index + fixed_size + read_field(26) + read_field(28) != window.size()) continue;
      return ZipLocalHeader{start + index, (read_field(6) & 8) != 0, read_field(8),
                            value_at<std::uint32_t>(&window[index + 14])};
    }
  }
  return std::nullopt;
}

bool matches_checksum(const Source& source, const ZipLocalHeader& header, std::uint64_t data_end, std::uint32_t crc) {
  if (!header.has_data_descriptor) return header.crc == crc;
  const std::string_view expected(reinterpret_cast<const char*>(&crc), sizeof(crc));
  // The descriptor's signature is optional.
  const std::string descriptor = source.text(data_end, 8);
  return descriptor.starts_with(expected) || (descriptor.starts_with("PK\7\10") && descriptor.ends_with(expected));
}

Array<char> extract_with_libarchive(const Source& source, const ZipEntry& entry, const ZipLocalHeader& header) {
  const ZipReader reader(source, header.offset, archive_read_support_format_zip_streamable);
  // One spare byte makes the read reach the end of the entry, where libarchive verifies the checksum.
  Array<char> bytes(entry.size + 1);
  archive_entry* metadata = nullptr;
  if (!reader.is_open() || archive_read_next_header(reader.get_handle(), &metadata) < ARCHIVE_WARN ||
      std::cmp_not_equal(archive_read_data(reader.get_handle(), bytes.data(), bytes.size()), entry.size)) {
    throw_parse_error("byte {}: {} cannot be extracted: {}", entry.data_offset, quote(entry.name), reader.get_error());
  }
  bytes.pop_back();
  return bytes;
}

}  // namespace

bool has_zip_signature(const Source& source) { return source.text(0, 4) == local_header_signature; }

std::vector<ZipEntry> list_zip_entries(const Source& archive) {
  const ScopedUtf8Locale locale;
  const ZipReader reader(archive, 0, archive_read_support_format_zip_seekable);
  if (!reader.is_open())
    throw_parse_error("byte {}: the zip archive ends without its central directory", archive.size());
  std::vector<ZipEntry> entries;
  archive_entry* metadata = nullptr;
  for (int status = 0; (status = archive_read_next_header(reader.get_handle(), &metadata)) != ARCHIVE_EOF;) {
    if (status < ARCHIVE_WARN)
      throw_parse_error("the zip archive is damaged after {} entries: {}", entries.size(), reader.get_error());
    const char* const name = archive_entry_pathname(metadata);
    if (!name || archive_entry_filetype(metadata) != AE_IFREG) continue;
    // The reader has consumed the local header and nothing after it.
    const auto data_offset = std::min<std::uint64_t>(archive_filter_bytes(reader.get_handle(), 0), archive.size());
    if (!entries.empty() && entries.back().data_offset <= data_offset)
      entries.back().max_compressed_size = data_offset - entries.back().data_offset;
    entries.push_back({name, static_cast<std::uint64_t>(archive_entry_size(metadata)), data_offset,
                       archive.size() - data_offset, archive_entry_is_encrypted(metadata) != 0});
    std::ranges::replace(entries.back().name, '\\', '/');
  }
  return entries;
}

Array<char> extract_zip_entry(const Source& archive, const ZipEntry& entry) {
  constexpr std::uint16_t stored = 0, deflated = 8;
  constexpr std::uint64_t max_deflate_ratio = 1032;
  const auto check_integrity = [&](bool is_intact) {
    if (!is_intact) throw_parse_error("byte {}: {} is damaged in the archive", entry.data_offset, quote(entry.name));
  };
  if (entry.encrypted) throw_parse_error("{} is encrypted", quote(entry.name));
  const auto header = find_local_header(archive, entry.data_offset);
  check_integrity(header.has_value());
  if (header->method != stored && header->method != deflated) return extract_with_libarchive(archive, entry, *header);

  check_integrity(entry.size <= entry.max_compressed_size * (header->method == stored ? 1 : max_deflate_ratio));
  Array<char> bytes(header->method == stored ? entry.size : entry.max_compressed_size);
  archive.read(entry.data_offset, bytes);
  std::optional<std::size_t> compressed_size = bytes.size();
  if (header->method == deflated) {
    const Array<char> compressed = std::exchange(bytes, Array<char>(entry.size));
    compressed_size = inflate_exactly(compressed, bytes);
  }
  check_integrity(compressed_size &&
                  matches_checksum(archive, *header, entry.data_offset + *compressed_size, compute_crc32(bytes)));
  return bytes;
}

}  // namespace diorama::formats
