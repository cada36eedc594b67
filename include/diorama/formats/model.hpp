#pragma once

#include <diorama/motion/clip.hpp>
#include <diorama/scene/camera.hpp>
#include <diorama/scene/measures.hpp>
#include <diorama/scene/scene.hpp>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace diorama {

/// Identifies a column of a table.
struct ColumnReference {
  std::size_t number = 0;  ///< From 1.
  std::string name{};      ///< Empty if the table does not name it.
};

/// What a file holds. Its names are safe to print.
struct Model {
  std::string format{};  ///< Such as "obj".
  Scene scene{};
  /// Where the scene's origin is in the file's own coordinates. Taking it out keeps far-away models exact in floats.
  glm::dvec3 origin{0};
  Vec3 up = axis::y;   ///< By the format's custom.
  std::string unit{};  ///< "mm" or "m"; empty if the format does not say.
  /// The box round the file's coordinates before they were rounded to floats. Empty where transforms place them.
  Extent written_extent{};
  /// The bulk of a point cloud, in the scene's coordinates. Set only if stray points lie far outside it.
  std::optional<Box> focus{};
  std::vector<Clip> clips{};
  std::vector<Camera> cameras{};
  std::vector<std::string> warnings{};  ///< What was left out, and why. Safe to print.
  /// The columns read from a table: x, y and z, then either one to color by or red, green and blue, if any.
  std::vector<ColumnReference> columns{};
  /// The map projection that converted the file's longitudes and latitudes to meters, such as "UTM zone 32N". If it is
  /// not empty, "the file's own coordinates" are the projected ones.
  std::string projection{};
  /// The absolute paths of the files that the model names, used or not, and of the missing files that it needs. A
  /// program that writes files must not overwrite these. Not sanitized for printing.
  std::vector<std::filesystem::path> referenced_files{};
};

struct LoadOptions {
  /// Told how much is done, from 0 to 1. Calls come from any thread, one at a time.
  std::function<void(double)> progress{};
  /// Gives normals to meshes that lack them, in models of up to 250,000 triangles. Measuring needs none.
  bool smooth = true;
  /// Stands in for the format's up axis, along which points without colours are coloured by height.
  std::optional<Vec3> up{};
  /// The program that runs assimp, Draco and rare image decoders. Unset, it is `diorama-import`, beside the running
  /// program or where it is installed relative to that.
  std::filesystem::path helper{};
  /// How long that may run, besides a second for each MiB that it is given.
  double helper_seconds = 30;
  /// The columns of a table, each a name or a number from 1: x, y and z, then optionally either one to color by or red,
  /// green and blue. If it is empty they are inferred, and loading fails if they are ambiguous.
  std::vector<std::string> columns{};
  /// Another directory that references may reach, with its subdirectories. Without it they reach only the model's
  /// directory and, for images and MTL files, its siblings named `textures`, `materials`, `images` or `maps`.
  std::filesystem::path asset_root{};
};

/// Reads a model; the path `-` is standard input. The format is told by content, then by extension. The model may
/// be under gzip, or the only one in a zip archive.
Result<Model> load(const std::filesystem::path& path, const LoadOptions& options = {});

/// Reads a model from memory. `name` stands for it in messages, and the files that it refers to are sought beside it.
Result<Model> load_bytes(std::string_view bytes, const std::filesystem::path& name, const LoadOptions& options = {});

/// The measures of the model's scene, in the file's own coordinates.
Measures measure(const Model& model);

}  // namespace diorama
