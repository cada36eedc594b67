#pragma once

#include <diorama/formats/model.hpp>

namespace diorama::app {

/// Like `load_together`, but fails on a FIFO or a device, whose open() or read() could block the viewer indefinitely.
Result<Model> load_regular_files(std::span<const std::string> files, const LoadOptions& options);

/// Follows files by their names, so that it does not matter whether they are written in place or renamed into it.
class Watch {
 public:
  /// Changes count from the start of the program, when the files were first read.
  Watch(std::span<const std::string> files, LoadOptions options, const Model& shown);
  ~Watch();
  Watch(const Watch&) = delete;
  Watch& operator=(const Watch&) = delete;

  /// Gives the new model, or why there is none, once the files have changed and seem whole. `now` is in seconds.
  std::optional<Result<Model>> poll(double now);

 private:
  /// What tells one version of a file from the next. All zero if there is no such file.
  struct Stamp {
    std::uint64_t inode = 0;
    std::int64_t size = 0, changed_nanoseconds = 0;

    bool operator==(const Stamp&) const = default;
  };

  /// What a file that was cut short can lose, and still be read.
  struct Wholeness {
    bool has_triangles = false, ends_line = false;
    std::size_t warnings = 0;
  };

  struct Followed {
    std::filesystem::path path;
    int directory_watch;
    std::string file_name;  ///< Behind any links.
    bool modified_since_close = false;
    std::int64_t closed_size = 0;  ///< Its size when no write was last in progress.
  };

  void note_writers();
  bool is_write_in_progress() const;
  std::vector<Stamp> stamps() const;
  Wholeness wholeness_of(const Model& model) const;

  std::vector<std::string> files_;
  LoadOptions options_;
  int events_;
  std::vector<Followed> followed_;
  std::vector<Stamp> seen_;
  Wholeness shown_;
  std::optional<double> changed_at_;
  bool doubted_ = false;
};

}  // namespace diorama::app
