#include "watch.hpp"

#include <fcntl.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstring>
#include <diorama/base/text.hpp>
#include <diorama/scene/parts.hpp>
#include <format>

#include "../models.hpp"

// Changes are found by stat, which works on network file systems too. Only inotify can tell that a writer is not done.

namespace diorama::app {
namespace {

// How long files must stay the same before they are shown, in seconds.
constexpr double default_wait = 0.15, doubtful_wait = 3, open_file_wait = 30;

const std::chrono::nanoseconds program_start = std::chrono::system_clock::now().time_since_epoch();

bool ends_in_line_feed(const std::string& path) {
  // Without O_NONBLOCK, opening a FIFO waits for a writer.
  const int file = open(path.c_str(), O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
  if (file < 0) return false;
  char last_byte = 0;
  const bool has_last_byte = lseek(file, -1, SEEK_END) >= 0 && read(file, &last_byte, 1) == 1;
  close(file);
  return has_last_byte && last_byte == '\n';
}

/// 0 if there is no such file.
std::int64_t get_file_size(const std::filesystem::path& path) {
  struct stat status{};
  stat(path.c_str(), &status);
  return status.st_size;
}

}  // namespace

Result<Model> load_regular_files(std::span<const std::string> files, const LoadOptions& options) {
  for (const std::string& file : files) {
    if (std::error_code error; std::filesystem::is_other(file, error))
      return fail(ErrorKind::io, std::format("{}: it is not a regular file", printable(file)));
  }
  return load_together(files, options);
}

Watch::Watch(std::span<const std::string> files, LoadOptions options, const Model& shown)
    : files_(files.begin(), files.end()),
      options_(std::move(options)),
      events_(inotify_init1(IN_NONBLOCK | IN_CLOEXEC)) {
  for (std::filesystem::path path : files) {
    // An OBJ's materials and a glTF's buffer are mostly named after it.
    for (const char* extension : {"", ".mtl", ".bin"}) {
      if (*extension != 0) path.replace_extension(extension);
      std::error_code error;
      const std::filesystem::path real = weakly_canonical(absolute(path, error), error);
      const int directory_watch = inotify_add_watch(
          events_, real.parent_path().c_str(), IN_MODIFY | IN_CLOSE_WRITE | IN_MOVED_TO | IN_DELETE | IN_EXCL_UNLINK);
      followed_.push_back({path, directory_watch, real.filename(), false, get_file_size(path)});
    }
  }
  seen_ = stamps();
  shown_ = wholeness_of(shown);
  if (std::ranges::max(seen_, {}, &Stamp::changed_nanoseconds).changed_nanoseconds > program_start.count())
    changed_at_ = 0;
}

Watch::~Watch() { close(events_); }

void Watch::note_writers() {
  std::array<char, 1 << 14> bytes;
  for (ssize_t size = 0; (size = read(events_, bytes.data(), bytes.size())) > 0;) {
    inotify_event event;
    for (ssize_t at = 0; at < size; at += static_cast<ssize_t>(sizeof event + event.len)) {
      std::memcpy(&event, &bytes.at(at), sizeof event);
      for (Followed& file : followed_) {
        if (event.len == 0 || event.wd != file.directory_watch || file.file_name != &bytes.at(at + sizeof event))
          continue;
        file.modified_since_close = (event.mask & IN_MODIFY) != 0;
        if (!file.modified_since_close) file.closed_size = get_file_size(file.path);
      }
    }
  }
}

/// Setting only the modification time, as `touch -cm` does, also gives IN_MODIFY, and no IN_CLOSE_WRITE follows. It
/// differs from a write in that the size stays the same.
bool Watch::is_write_in_progress() const {
  return std::ranges::any_of(followed_, [](const Followed& file) {
    return file.modified_since_close && get_file_size(file.path) != file.closed_size;
  });
}

std::vector<Watch::Stamp> Watch::stamps() const {
  std::vector<Stamp> all;
  for (const Followed& file : followed_) {
    struct stat status{};
    stat(file.path.c_str(), &status);
    all.push_back({status.st_ino, status.st_size, status.st_ctim.tv_sec * 1'000'000'000 + status.st_ctim.tv_nsec});
  }
  return all;
}

Watch::Wholeness Watch::wholeness_of(const Model& model) const {
  return {std::ranges::any_of(parts_of(model.scene), [](const NamedPart& part) { return part.counts[2] > 0; }),
          std::ranges::all_of(files_, ends_in_line_feed), model.warnings.size()};
}

std::optional<Result<Model>> Watch::poll(double now) {
  if (std::vector<Stamp> current = stamps(); current != seen_) {
    seen_ = std::move(current);
    changed_at_ = now;
    doubted_ = false;
  }
  note_writers();
  const double wait = is_write_in_progress() ? open_file_wait : doubted_ ? doubtful_wait : default_wait;
  if (!changed_at_ || now < *changed_at_ + wait) return std::nullopt;

  Result<Model> model = load_regular_files(files_, options_);
  if (stamps() != seen_) return std::nullopt;
  if (model) {
    const Wholeness whole = wholeness_of(*model);
    const bool lost = whole.has_triangles < shown_.has_triangles || whole.ends_line < shown_.ends_line ||
                      whole.warnings > shown_.warnings;
    if (lost && !std::exchange(doubted_, true)) return std::nullopt;
    shown_ = whole;
  }
  changed_at_.reset();
  return model;
}

}  // namespace diorama::app
