#include "formats/input/references.hpp"

#include <algorithm>

#include "formats/archives/containers.hpp"
#include "formats/input/scanner.hpp"

namespace diorama::formats {

namespace fs = std::filesystem;

namespace {

/// None for a URL, or for a name that no file can have.
std::optional<fs::path> parse_reference(std::string name) {
  constexpr std::size_t max_path_length = 4096;
  if (name.starts_with("file://")) name.erase(0, 7);
  if (name.contains("://") || name.contains('\0') || name.size() > max_path_length) return std::nullopt;
  std::ranges::replace(name, '\\', '/');
  return name;
}

fs::path find_in_archive(const ModelArchive& archive, const fs::path& directory, const fs::path& name) {
  for (const fs::path& relative : {name, name.filename(), "textures" / name.filename()}) {
    if (const ZipEntry* entry = archive.find_by_path(directory / relative)) return entry->name;
  }
  if (const ZipEntry* entry = archive.find_by_file_name(name.filename())) return entry->name;
  throw_load_error(ErrorKind::io, "there is no such file in the zip archive");
}

}  // namespace

References::References(const Provenance& provenance, fs::path model_path, fs::path asset_root,
                       std::function<void(std::uint64_t)> count_bytes)
    : provenance_(provenance),
      model_path_(std::move(model_path)),
      asset_root_(std::move(asset_root)),
      count_bytes_(std::move(count_bytes)) {}

const AssetScope& References::get_scope() { return scope_ ? *scope_ : scope_.emplace(model_path_, asset_root_); }

/// Absolute, lexically normal paths, by descending priority.
std::vector<fs::path> References::list_candidates(const fs::path& directory, const fs::path& name) {
  const AssetScope& scope = get_scope();
  const fs::path& base = directory == model_path_.parent_path() ? scope.get_model_directory() : directory;
  std::vector<fs::path> candidates;
  for (const fs::path& candidate : {base / name, base / name.filename(), base / "textures" / name.filename(),
                                    scope.get_asset_root() / name.filename()}) {
    if (candidate.is_absolute()) candidates.push_back(candidate.lexically_normal());
  }
  return candidates;
}

/// Empty if nothing matches.
fs::path References::match_ignoring_case(const fs::path& path) {
  std::error_code error;
  if (fs::exists(path, error)) return path;
  fs::path prefix;
  for (const fs::path& component : path) {
    if (fs::exists(prefix / component, error)) {
      prefix /= component;
      continue;
    }
    const auto [listing, is_new] = listings_.try_emplace(prefix.string());
    if (is_new) {
      for (fs::directory_iterator entry(prefix, error), end; entry != end; entry.increment(error)) {
        const std::string name = entry->path().filename().string();
        listing->second.emplace(lower_case(name), name);
      }
    }
    const auto match = listing->second.find(lower_case(component.string()));
    if (match == listing->second.end()) return {};
    prefix /= match->second;
  }
  return fs::exists(prefix, error) ? prefix : fs::path{};
}

References::Lookup References::search_candidates(const std::vector<fs::path>& candidates, ReferenceKind kind) {
  Lookup lookup;
  for (const fs::path& candidate : candidates) {
    const fs::path match = match_ignoring_case(candidate);
    if (match.empty()) {
      // The message must not reveal whether a file exists outside the scope.
      lookup.left_scope |= !get_scope().contains_lexically(candidate, kind);
      continue;
    }
    referenced_.insert(match);
    if (get_scope().allows_file(match, kind)) return {match};
    lookup.left_scope = true;
  }
  return lookup;
}

fs::path References::find(const fs::path& directory, std::string name, ReferenceKind kind) {
  if (name.contains("://") && !name.starts_with("file://"))
    throw_load_error(ErrorKind::io, "it is a URL, and only local files are read");
  const auto parsed = parse_reference(std::move(name));
  if (!parsed) throw_load_error(ErrorKind::io, "it is not a valid file name");
  if (provenance_.archive) return find_in_archive(*provenance_.archive, directory, *parsed);

  const std::vector<fs::path> candidates = list_candidates(directory, *parsed);
  const Lookup lookup = search_candidates(candidates, kind);
  if (lookup.path.empty()) {
    // A file that is created at any of these paths becomes part of the model.
    referenced_.insert(candidates.begin(), candidates.end());
    if (!lookup.left_scope) throw_load_error(ErrorKind::io, "there is no such file");
    throw ScopeViolation{
        {ErrorKind::io, "it leads outside the model's directory; to allow another directory, pass --asset-root DIR"}};
  }
  if (std::error_code error; !fs::is_regular_file(lookup.path, error))
    throw_load_error(ErrorKind::io, "it is not a regular file");
  return lookup.path;
}

Source References::open(const fs::path& path) const {
  if (!provenance_.archive) return Source::open_regular(path);
  const ZipEntry& entry = *provenance_.archive->find_by_path(path);
  count_bytes_(entry.size);
  return Source(provenance_.archive->extract_entry(entry));
}

void References::record(const fs::path& directory, std::string name, ReferenceKind kind) {
  const auto parsed = parse_reference(std::move(name));
  if (parsed && parsed->has_filename() && !provenance_.archive)
    search_candidates(list_candidates(directory, *parsed), kind);
}

}  // namespace diorama::formats
