#pragma once

#include <filesystem>

namespace diorama::formats {

enum class ReferenceKind {
  geometry,  ///< Buffers, and any other file that an importer opens.
  material,  ///< Images and MTL files.
};

/// The directories that a model's references may reach: the model's own and `asset_root`, with their subdirectories,
/// and for materials the model's sibling directories `textures`, `materials`, `images` and `maps`.
class AssetScope {
 public:
  /// `asset_root` may be empty.
  AssetScope(const std::filesystem::path& model_path, const std::filesystem::path& asset_root);

  /// Both are canonical, or empty if there is no such directory.
  const std::filesystem::path& get_model_directory() const { return model_directory_; }
  const std::filesystem::path& get_asset_root() const { return asset_root_; }

  /// Ignores symbolic links. `path` is absolute and lexically normal, here and below.
  bool contains_lexically(const std::filesystem::path& path, ReferenceKind kind) const;

  /// Whether the existing file at `path` may be read. The target of a symbolic link must be in scope, unless the model
  /// is itself a link, as every file is under git-annex or in a content-addressed cache.
  bool allows_file(const std::filesystem::path& path, ReferenceKind kind) const;

 private:
  std::filesystem::path model_directory_, asset_root_;
  bool model_is_symlink_ = false;
};

}  // namespace diorama::formats
