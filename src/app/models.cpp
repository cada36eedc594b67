#include "models.hpp"

#include <diorama/base/text.hpp>
#include <diorama/scene/parts.hpp>
#include <format>

#include "demo.hpp"
#include "info.hpp"
#include "inspect/tools.hpp"
#include "output.hpp"
#include "output_guard.hpp"
#include "progress.hpp"
#include "standard_streams.hpp"

namespace diorama::app {
namespace {

void name_parts_after(const std::string& title, Scene& scene) {
  for (const NamedPart& part : parts_of(scene)) {
    const std::string name = part.name.empty() ? title : std::format("{}: {}", title, part.name);
    for (const NodeId id : part.nodes) scene.node(id).edit([&](NodeData& node) { node.name = name; });
  }
}

void merge(Model& model, Model other) {
  const std::vector<NodeId> moved =
      model.scene.adopt(std::move(other.scene), model.scene.add({.position = Vec3(other.origin - model.origin)}));
  for (Clip& clip : other.clips) {
    for (Track& track : clip.tracks) track.node = moved.at(track.node.index);
    model.clips.push_back(std::move(clip));
  }
  std::ranges::move(other.warnings, std::back_inserter(model.warnings));
  std::ranges::move(other.referenced_files, std::back_inserter(model.referenced_files));
  if (other.unit != model.unit) model.unit.clear();
  model.focus.reset();
}

/// Loads before any terminal is taken over, so progress and warnings go to standard error.
Result<Model> load_aloud(std::span<const std::string> files, LoadOptions options, Stats& stats) {
  auto model = timed(stats.load, [&] {
    ProgressBar bar;
    options.progress = [&](double done) { bar.update(done); };
    return load_together(files, options);
  });
  if (!model) return model;
  std::ranges::for_each(model->warnings, print_warning);
  return model;
}

Result<> show_model(std::string title, Model model, const Request& request, Stats& stats) {
  auto stage = Stage::create(std::move(title), std::move(model), request);
  if (!stage) return fail(stage.error());
  auto shown = present(*stage, request, stats);
  const std::optional<Section>& asked = request.inspect.aids.section;
  if (shown && asked && asked == stage->inspection.aids.section && section_misses(*stage))
    print_warning(section_readout(*stage));
  return shown;
}

}  // namespace

LoadOptions make_load_options(const Request& request) {
  return {.up = request.up, .columns = request.columns, .asset_root = request.asset_root};
}

Result<Model> load_together(std::span<const std::string> files, const LoadOptions& options) {
  std::optional<Model> all;
  for (const std::string& file : files) {
    auto model = load(file, options);
    if (!model || files.size() == 1) return model;
    name_parts_after(printable(file), model->scene);
    if (all) {
      merge(*all, std::move(*model));
    } else {
      all = std::move(*model);
    }
  }
  return std::move(*all);
}

std::string title_of(std::span<const std::string> files) {
  const std::string first =
      files[0] == "-" ? "standard input" : printable(std::filesystem::path(files[0]).filename().string());
  return files.size() == 1 ? first : std::format("{} and {} more", first, files.size() - 1);
}

Result<> run_view(const Request& request, Stats& stats) {
  const auto files = std::span(request.files).first(request.inspect.step ? 1 : request.files.size());
  auto model = load_aloud(files, make_load_options(request), stats);
  if (!model) return fail(model.error());
  if (auto checked = check_output_is_unreferenced(request, *model); !checked) return checked;
  return show_model(title_of(files), std::move(*model), request, stats);
}

Result<> run_info(const Request& request, Stats& stats) {
  LoadOptions options = make_load_options(request);
  options.smooth = false;
  const auto model = load_aloud(request.files, options, stats);
  if (!model) return fail(model.error());
  if (auto checked = check_output_is_unreferenced(request, *model); !checked) return checked;
  return print(request.json ? describe_json(*model) : describe(*model));
}

Result<> run_demo(const Request& request, Stats& stats) {
  return show_model("Diorama", timed(stats.load, demo_model), request, stats);
}

}  // namespace diorama::app
