#include "output_guard.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <diorama/base/text.hpp>
#include <diorama/formats/write.hpp>
#include <format>

namespace diorama::app {
namespace {

namespace fs = std::filesystem;

/// Device and inode. Only regular files have one: writing to a terminal or a pipe overwrites nothing.
using FileId = std::optional<std::pair<dev_t, ino_t>>;

FileId make_file_id(int stat_result, const struct stat& status) {
  return stat_result == 0 && S_ISREG(status.st_mode) ? FileId({status.st_dev, status.st_ino}) : std::nullopt;
}

FileId get_file_id(const fs::path& path) {
  struct stat status{};
  return make_file_id(stat(path.c_str(), &status), status);
}

FileId get_file_id(int descriptor) {
  struct stat status{};
  return make_file_id(fstat(descriptor, &status), status);
}

FileId get_output_id(const Request& request) {
  return request.output ? get_file_id(request.output->path) : get_file_id(STDOUT_FILENO);
}

/// Follows symbolic links, dangling ones too.
fs::path resolve_missing_path(fs::path path) {
  constexpr int max_link_count = 40;
  std::error_code error;
  for (int i = 0; i < max_link_count && fs::is_symlink(path, error); ++i)
    path = path.parent_path() / fs::read_symlink(path, error);
  return fs::weakly_canonical(fs::absolute(path, error), error);
}

Result<> report_conflict(const Request& request, std::string_view description) {
  const std::string output = request.output ? request.output->path.string() : "standard output";
  return fail(ErrorKind::io, printable(std::format("{}: not written, because it is {}; choose another output path",
                                                   output, description)));
}

}  // namespace

Result<> check_output(const Request& request) {
  if (const FileId output = get_output_id(request)) {
    std::vector<std::string> inputs = request.files;
    if (request.input) inputs.push_back(*request.input);
    for (const std::string& input : inputs) {
      if (input != "-" && get_file_id(input) == output)
        return report_conflict(request, std::format("the input file '{}'", input));
    }
    if (get_file_id(STDIN_FILENO) == output) return report_conflict(request, "the file on standard input");
  }
  return request.output ? check_writable(request.output->path) : Result<>{};
}

Result<> check_output_is_unreferenced(const Request& request, const Model& model) {
  const FileId output = get_output_id(request);
  std::error_code error;
  const bool creates_file = request.output && !fs::exists(request.output->path, error);
  if (!output && !creates_file) return {};
  const fs::path new_path = creates_file ? resolve_missing_path(request.output->path) : fs::path{};
  for (const fs::path& file : model.referenced_files) {
    if (output ? get_file_id(file) == output : !new_path.empty() && resolve_missing_path(file) == new_path)
      return report_conflict(request, std::format("'{}', which the model refers to", file.string()));
  }
  return {};
}

}  // namespace diorama::app
