#include "formats/archives/model_archive.hpp"

#include <algorithm>

#include "formats/archives/containers.hpp"
#include "formats/input/scanner.hpp"

namespace diorama::formats {
namespace {

namespace fs = std::filesystem;

/// Space-separated extensions, by descending priority: scenes that refer to other models; models; formats that often
/// hold something else, or that `detect_format` rejects with advice; nested archives.
constexpr std::array<std::string_view, 4> model_extension_tiers{
    "irr lws",
    "3ds 3mf ac amf ase b3d blend dae drc fbx glb gltf ifc iqm las lwo lxo md2 md3 md5mesh ms3d obj off ply pmx pts "
    "ptx smd stl vert x x3d xyz zae",
    "bvh csv dxf e57 laz nff raw step stp tsv usd usda usdc usdz wrl", "kmz zip"};

/// What macOS, Windows and version control add to a directory.
bool is_metadata_entry(const ZipEntry& entry) {
  return std::ranges::any_of(fs::path(lower_case(entry.name)).lexically_normal(), [](const fs::path& component) {
    return component == "__macosx" || component == "thumbs.db" || component == "desktop.ini" ||
           (component.native().starts_with('.') && component != "..");
  });
}

std::string make_entry_key(const fs::path& path) {
  return lower_case(path.lexically_normal().relative_path().native());
}

std::string format_entry_names(const std::vector<const ZipEntry*>& entries) {
  constexpr std::size_t max_listed = 20;
  std::string names;
  for (std::size_t i = 0; i < std::min(entries.size(), max_listed); ++i)
    names += std::format("{}{}", i == 0 ? "" : ", ", quote(entries[i]->name));
  return entries.size() > max_listed ? std::format("{} and {} more", names, entries.size() - max_listed) : names;
}

}  // namespace

ModelArchive::ModelArchive(Source source, std::vector<ZipEntry> entries)
    : source_(std::move(source)), entries_(std::move(entries)) {
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    const std::string key = make_entry_key(entries_[i].name);
    index_by_path_[key] = i;
    index_by_file_name_.emplace(fs::path(key).filename(), i);
  }
}

const ZipEntry& ModelArchive::select_model() const {
  std::vector<const ZipEntry*> files;
  for (const ZipEntry& entry : entries_) {
    if (!is_metadata_entry(entry)) files.push_back(&entry);
  }
  for (const std::string_view extensions : model_extension_tiers) {
    std::vector<const ZipEntry*> models;
    std::ranges::copy_if(files, std::back_inserter(models), [&](const ZipEntry* entry) {
      return contains_word(extensions, get_extension(strip_gzip_extension(entry->name)));
    });
    if (models.size() == 1) return *models[0];
    if (models.size() > 1)
      throw_parse_error("the zip archive holds {} models; unpack it and open one of {}", models.size(),
                        format_entry_names(models));
  }
  if (files.size() == 1) return *files[0];
  throw_parse_error("the zip archive holds no file with the extension of a model{}{}", files.empty() ? "" : ", only ",
                    format_entry_names(files));
}

const ZipEntry* ModelArchive::find_by_path(const fs::path& path) const {
  const auto match = index_by_path_.find(make_entry_key(path));
  return match == index_by_path_.end() ? nullptr : &entries_[match->second];
}

const ZipEntry* ModelArchive::find_by_file_name(const fs::path& file_name) const {
  const auto [first, last] = index_by_file_name_.equal_range(make_entry_key(file_name));
  return first != last && std::next(first) == last ? &entries_[first->second] : nullptr;
}

}  // namespace diorama::formats
