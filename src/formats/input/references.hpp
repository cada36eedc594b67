#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "formats/input/asset_scope.hpp"
#include "formats/input/source.hpp"

namespace diorama::formats {

struct Provenance;

/// The error for a reference that leads outside the AssetScope.
struct ScopeViolation : ParseError {};

/// The only access of readers to the files that a model names: on disk within its AssetScope, or else in its archive.
///
/// `directory` is the parent of `Reading::path`, or of a path that `find` returned. `name` is as it was written on
/// whatever machine made the model: it may use backslashes or another letter case.
class References {
 public:
  /// `count_bytes` receives the size of each archive entry before it is extracted, and may throw.
  References(const Provenance& provenance, std::filesystem::path model_path, std::filesystem::path asset_root,
             std::function<void(std::uint64_t)> count_bytes);

  /// The path of a regular file, for `open`. If `name` leads to none that may be read, its last component is sought in
  /// `directory`, in its `textures`, and in the asset root or the whole archive. Rejects URLs, devices and pipes.
  std::filesystem::path find(const std::filesystem::path& directory, std::string name, ReferenceKind kind);

  /// `path` is a result of `find`.
  Source open(const std::filesystem::path& path) const;

  /// Adds a reference that may never be opened to `get_referenced_files`, if the file exists.
  void record(const std::filesystem::path& directory, std::string name, ReferenceKind kind = ReferenceKind::material);

  /// As `Model::referenced_files` describes them.
  std::vector<std::filesystem::path> get_referenced_files() const { return {referenced_.begin(), referenced_.end()}; }

 private:
  struct Lookup {
    std::filesystem::path path{};  ///< Empty if no candidate exists and is in scope.
    bool left_scope = false;
  };

  const AssetScope& get_scope();
  std::vector<std::filesystem::path> list_candidates(const std::filesystem::path& directory,
                                                     const std::filesystem::path& name);
  Lookup search_candidates(const std::vector<std::filesystem::path>& candidates, ReferenceKind kind);
  std::filesystem::path match_ignoring_case(const std::filesystem::path& path);

  const Provenance& provenance_;
  std::filesystem::path model_path_, asset_root_;
  std::function<void(std::uint64_t)> count_bytes_;
  std::optional<AssetScope> scope_;  ///< Made on first use: most models have no references.
  std::set<std::filesystem::path> referenced_;
  /// For each directory that was searched, its entries by their names in lower case.
  std::map<std::string, std::map<std::string, std::string>> listings_;
};

}  // namespace diorama::formats
