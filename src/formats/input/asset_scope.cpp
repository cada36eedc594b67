#include "formats/input/asset_scope.hpp"

#include <algorithm>
#include <array>

#include "formats/input/scanner.hpp"

namespace diorama::formats {
namespace {

namespace fs = std::filesystem;

/// Compares whole components, so `/a/b` is not an ancestor of `/a/bc`.
bool is_ancestor(const fs::path& directory, const fs::path& path) {
  return !directory.empty() && std::ranges::mismatch(directory, path).in1 == directory.end();
}

bool is_in_material_sibling(const fs::path& model_directory, const fs::path& path) {
  constexpr std::array sibling_names{"textures", "materials", "images", "maps"};
  const fs::path parent = model_directory.parent_path();
  const fs::path directory = path.parent_path();
  return is_ancestor(parent, directory) &&
         std::ranges::contains(sibling_names, lower_case(directory.lexically_relative(parent).begin()->native()));
}

}  // namespace

AssetScope::AssetScope(const fs::path& model_path, const fs::path& asset_root) {
  std::error_code error;
  if (!asset_root.empty()) asset_root_ = fs::canonical(asset_root, error);
  const fs::path directory = fs::canonical(model_path.parent_path() / ".", error);
  // /dev/stdin and /dev/fd/63 stand for file descriptors, which have no directory.
  if (directory == "/dev" || is_ancestor("/proc", directory)) return;
  model_directory_ = directory;
  model_is_symlink_ = model_path != "-" && fs::is_symlink(model_path, error);
}

bool AssetScope::contains_lexically(const fs::path& path, ReferenceKind kind) const {
  return is_ancestor(model_directory_, path) || is_ancestor(asset_root_, path) ||
         (kind == ReferenceKind::material && is_in_material_sibling(model_directory_, path));
}

bool AssetScope::allows_file(const fs::path& path, ReferenceKind kind) const {
  if (model_is_symlink_ && contains_lexically(path, kind)) return true;
  std::error_code error;
  return contains_lexically(fs::canonical(path, error), kind);
}

}  // namespace diorama::formats
