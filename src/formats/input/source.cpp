#include "formats/input/source.hpp"

#include <fcntl.h>
#include <iconv.h>
#include <sys/stat.h>

#include <algorithm>
#include <memory>

#include "formats/limits.hpp"

namespace diorama::formats {
namespace {

[[noreturn]] void throw_io_error() { throw_load_error(ErrorKind::io, "{}", system_cause()); }

Array<char> read_to_end(const Descriptor& stream) {
  constexpr std::size_t step = 1 << 16;
  Array<char> bytes;
  for (ssize_t count = 1; count > 0;) {
    const std::size_t size = bytes.size();
    check_limit(size, limits::unpacked_bytes, "bytes from a pipe");
    bytes.resize(size + step);
    count = uninterrupted([&] { return ::read(stream.get(), &bytes[size], step); });
    if (count < 0) throw_io_error();
    bytes.resize(size + count);
  }
  return bytes;
}

}  // namespace

Source Source::open(const std::string& path) {
  Descriptor file(path == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                              : uninterrupted([&] { return ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOCTTY); }));
  struct stat status{};
  if (!file || fstat(file.get(), &status) != 0) throw_io_error();
  if (S_ISCHR(status.st_mode) && path != "-") throw_load_error(ErrorKind::io, "it is a device, not a file");
  if (!S_ISREG(status.st_mode) || lseek(file.get(), 0, SEEK_CUR) != 0) return Source(read_to_end(file));
  return {std::move(file), static_cast<std::uint64_t>(status.st_size)};
}

Source Source::open_regular(const std::string& path) {
  // Merely opening a device can act on it, so look first; and look again, since the name may have changed hands.
  struct stat status{};
  const auto require_regular = [&](int outcome) {
    if (outcome != 0) throw_io_error();
    if (!S_ISREG(status.st_mode)) throw_load_error(ErrorKind::io, "it is not a regular file");
  };
  require_regular(stat(path.c_str(), &status));
  Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK));
  require_regular(file ? fstat(file.get(), &status) : -1);
  return {std::move(file), static_cast<std::uint64_t>(status.st_size)};
}

void Source::read(std::uint64_t offset, std::span<char> into) const {
  if (offset > size_ || into.size() > size_ - offset) throw_parse_error("byte {}: the file ends too soon", size_);
  if (!file_) {
    std::copy_n(bytes_.data() + offset, into.size(), into.data());
    return;
  }
  while (!into.empty()) {
    const ssize_t count =
        uninterrupted([&] { return pread(file_.get(), into.data(), into.size(), static_cast<off_t>(offset)); });
    if (count < 0) throw_io_error();
    if (count == 0) throw_load_error(ErrorKind::io, "byte {}: the file shrank while it was read", offset);
    into = into.subspan(count);
    offset += count;
  }
}

std::string Source::text(std::uint64_t offset, std::uint64_t length) const {
  if (offset >= size_) return {};
  length = std::min(length, size_ - offset);
  check_limit(length, limits::unpacked_bytes, "bytes");
  std::string bytes(length, '\0');
  read(offset, bytes);
  return bytes;
}

std::uint64_t Source::text_start() const { return text(0, 3) == "\xEF\xBB\xBF" ? 3 : 0; }

void Source::decode_utf16() {
  if (const std::string mark = text(0, 2); mark != "\xFF\xFE" && mark != "\xFE\xFF") return;
  std::string wide = text();
  Array<char> narrow(wide.size() / 2 * 3);
  char* in = wide.data();
  char* out = narrow.data();
  std::size_t in_left = wide.size();
  std::size_t out_left = narrow.size();
  const std::unique_ptr<void, int (*)(iconv_t)> converter(iconv_open("UTF-8", "UTF-16"), iconv_close);
  iconv(converter.get(), &in, &in_left, &out, &out_left);
  if (in_left > 0) throw_parse_error("byte {}: the UTF-16 text is damaged", wide.size() - in_left);
  narrow.resize(narrow.size() - out_left);
  *this = Source(std::move(narrow));
}

std::uint64_t Source::line_of(std::uint64_t offset) const {
  constexpr std::uint64_t step = 1 << 18;
  std::uint64_t line = 1;
  char previous = 0;
  for (std::uint64_t start = 0; start < offset; start += step) {
    for (const char c : text(start, std::min(step, offset - start))) {
      line += c == '\r' || (c == '\n' && previous != '\r');
      previous = c;
    }
  }
  return line;
}

std::string Source::explain(const ParseError& parse_error) const {
  return parse_error.text_offset ? std::format("line {}: {}", line_of(*parse_error.text_offset), parse_error.cause)
                                 : parse_error.cause;
}

void Source::report_progress(std::uint64_t offset) const {
  if (listener_) listener_(static_cast<double>(offset) / static_cast<double>(size_));
}

}  // namespace diorama::formats
