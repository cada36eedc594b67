#include "targets.hpp"

#include <minizip/zip.h>

#include <algorithm>
#include <diorama/base/text.hpp>
#include <diorama/formats/model.hpp>
#include <fstream>

#include "formula.hpp"

namespace diorama::fuzz {
namespace {

namespace fs = std::filesystem;

const fs::path& scratch_folder() {
  struct TemporaryDirectory {
    fs::path path;
    ~TemporaryDirectory() { fs::remove_all(path); }
  };
  static const TemporaryDirectory folder{mkdtemp((fs::temp_directory_path() / "diorama-fuzz-XXXXXX").string().data())};
  return folder.path;
}

std::string_view take_file(std::string_view& input) {
  const std::string_view file = input.substr(0, input.find('\f'));
  input.remove_prefix(std::min(input.size(), file.size() + 1));
  return file;
}

/// Mutations of an archive would nearly all fail its checksums, and never reach the XML.
void write_package(const fs::path& path, std::string_view input) {
  zipFile archive = zipOpen64(path.c_str(), APPEND_STATUS_CREATE);
  for (const char* name : {"3D/3dmodel.model", "3D/Objects/o.model", "Metadata/model_settings.config",
                           "Metadata/project_settings.config", "Metadata/Slic3r_PE.config"}) {
    const std::string_view file = take_file(input);
    if (file.empty()) continue;
    zipOpenNewFileInZip(archive, name, nullptr, nullptr, 0, nullptr, 0, nullptr, 0, 0);
    zipWriteInFileInZip(archive, file.data(), file.size());
  }
  zipClose(archive, nullptr);
}

Result<Model> load_input(std::string_view extension, std::string_view input) {
  const fs::path path = (scratch_folder() / "a").replace_extension(extension);
  // No helper is there: its decoders are other people's, and starting it would take most of the time.
  const LoadOptions options{.helper = scratch_folder() / "no helper"};
  if (extension == "3mf" && !input.starts_with("PK")) {
    write_package(path, input);
    return load(path, options);
  }
  if (extension != "obj") return load_bytes(input, path, options);
  const std::string_view model = take_file(input);
  std::ofstream(scratch_folder() / "a.mtl", std::ios::binary) << input;
  return load_bytes(model, path, options);
}

}  // namespace

std::optional<std::string> try_reader(std::string_view extension, std::string_view input) {
  if (extension == "formula") return try_formula(input);
  const auto is_safe = [](const std::string& text) { return !text.empty() && printable(text) == text; };
  auto model = load_input(extension, input);
  if (!model) return is_safe(model.error().message) ? std::nullopt : std::optional("the error is not plain text");
  if (!std::ranges::all_of(model->warnings, is_safe)) return "a warning is not plain text";

  const Measures measures = measure(*model);
  if (measures.triangles + measures.lines + measures.points == 0) return "the model is empty";
  for (const Clip& clip : model->clips) {
    if (const auto applied = clip.apply(model->scene, clip.duration() / 3); !applied) return applied.error().message;
  }
  return std::nullopt;
}

}  // namespace diorama::fuzz
