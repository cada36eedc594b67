#include <fcntl.h>
#include <sys/stat.h>

#include <atomic>
#include <diorama/base/text.hpp>
#include <diorama/formats/write.hpp>
#include <format>
#include <optional>

#include "base/descriptor.hpp"

namespace diorama {
namespace {

namespace fs = std::filesystem;

bool write_and_close(Descriptor file, std::string_view bytes) {
  if (!file) return false;
  while (!bytes.empty()) {
    const ssize_t count = uninterrupted([&] { return write(file.get(), bytes.data(), bytes.size()); });
    if (count < 0) return false;
    bytes.remove_prefix(count);
  }
  return file.close();
}

/// The name at the end of a chain of links, which need not exist yet. None where a link stands for an open descriptor,
/// as /dev/stdout does: whoever holds that would not see a new file.
std::optional<fs::path> final_name(fs::path path) {
  constexpr int most_links = 40;
  std::error_code error;
  for (int i = 0; i < most_links && fs::is_symlink(path, error); ++i) {
    if (fs::canonical(path.parent_path() / ".", error).string().starts_with("/proc/")) return std::nullopt;
    path = path.parent_path() / fs::read_symlink(path, error);
  }
  return path;
}

/// Creates a file with a unique name in the directory of `path`.
std::pair<fs::path, Descriptor> create_temporary_file(const fs::path& path, mode_t mode) {
  static std::atomic<unsigned> serial = 0;
  while (true) {
    fs::path name = path.parent_path() / std::format(".diorama-{}-{}", getpid(), serial++);
    Descriptor file(open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode));
    if (file || errno != EEXIST) return {std::move(name), std::move(file)};
  }
}

/// Writes beside `path` and then renames, which happens wholly or not at all.
bool replace(const fs::path& path, std::string_view bytes, const struct stat* earlier) {
  auto [draft, file] = create_temporary_file(path, earlier ? 0600 : 0666);
  if (!file) return false;
  if (earlier) fchmod(file.get(), earlier->st_mode & 0777);
  if (write_and_close(std::move(file), bytes) && rename(draft.c_str(), path.c_str()) == 0) return true;
  const int cause = errno;
  unlink(draft.c_str());
  errno = cause;
  return false;
}

bool write_whole(const fs::path& path, std::string_view bytes) {
  struct stat earlier{};
  const bool exists = stat(path.c_str(), &earlier) == 0;
  if (!exists && errno != ENOENT) return false;
  const auto name = final_name(path);
  if (!name || (exists && !S_ISREG(earlier.st_mode))) {
    const int number = uninterrupted([&] { return open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC | O_NOCTTY); });
    return write_and_close(Descriptor(number), bytes);
  }
  if (exists && access(path.c_str(), W_OK) != 0) return false;
  return replace(*name, bytes, exists ? &earlier : nullptr);
}

/// Sets errno if not. A device or a pipe is not opened, since closing it again would end its reader's input.
bool is_writable(const fs::path& path) {
  struct stat status{};
  const bool exists = stat(path.c_str(), &status) == 0;
  if (exists ? access(path.c_str(), W_OK) != 0 : errno != ENOENT) return false;
  if (S_ISDIR(status.st_mode)) {
    errno = EISDIR;
    return false;
  }
  const auto name = final_name(path);
  if (!name || (exists && !S_ISREG(status.st_mode))) return true;
  const auto [temporary_name, file] = create_temporary_file(*name, 0600);
  return file && unlink(temporary_name.c_str()) == 0;
}

Result<> report_errno(const fs::path& path) {
  const std::string cause = system_cause();
  return fail(ErrorKind::io, std::format("{}: {}", printable(path.string()), cause));
}

}  // namespace

Result<> write_file(const fs::path& path, std::string_view bytes) {
  return write_whole(path, bytes) ? Result<>{} : report_errno(path);
}

Result<> check_writable(const fs::path& path) { return is_writable(path) ? Result<>{} : report_errno(path); }

}  // namespace diorama
