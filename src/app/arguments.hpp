#pragma once

#include <diorama/render/options.hpp>
#include <filesystem>

#include "effects/settings.hpp"
#include "inspect/settings.hpp"
#include "plot/settings.hpp"

namespace diorama::app {

enum class Command { view, info, plot, effect, demo, doctor };
enum class FileKind { text, ansi, png, svg, gif, mesh };

struct OutputFile {
  std::filesystem::path path;
  FileKind kind;
};

/// A direction toward a light. A preset follows the up axis; a vector is in the file's own coordinates.
struct LightDirection {
  Vec3 toward;
  bool preset;
};

/// What the command line asks for.
struct Request {
  Command command = Command::view;
  std::vector<std::string> files;
  bool json = false;
  std::vector<std::string> columns;  ///< Of a table; empty to infer them.
  std::filesystem::path asset_root;

  std::optional<int> effect;  ///< A place in `all_effects`.
  std::optional<std::string> input;
  bool keep_colors = false;
  EffectSettings effect_settings;
  PlotSettings plot;
  InspectSettings inspect;

  RenderOptions render;  ///< But for its size and its lights.
  std::optional<Size> size;
  std::optional<LightDirection> light;
  Space light_space = Space::world;

  std::optional<glm::dvec3> eye, target;
  std::optional<Vec3> up;
  std::optional<float> fov_degrees;
  bool orthographic = false;

  bool still = false;
  double time = 0;
  std::optional<std::int64_t> frames;
  std::optional<double> fps;
  std::optional<double> spin_degrees;
  std::optional<std::string> animation;

  std::optional<OutputFile> output;
  std::optional<Size> pixels;
  std::optional<int> threads;
  bool stats = false;

  bool writes(FileKind kind) const { return output && output->kind == kind; }
};

/// A request, or the exit status once help, the version or a usage error has been printed.
std::variant<Request, int> parse_arguments(std::vector<std::string> arguments);

}  // namespace diorama::app
