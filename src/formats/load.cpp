#include <diorama/formats/model.hpp>
#include <diorama/geometry/normals.hpp>
#include <map>

#include "base/parallel.hpp"
#include "formats/input/reporting.hpp"
#include "formats/readers.hpp"

namespace diorama {
namespace {

using formats::Source;

/// Above this, triangles are smaller than a terminal's samples, and normals would only delay the picture.
constexpr std::size_t max_smoothed_triangles = 250'000;

void add_missing_normals(Scene& scene) {
  std::vector<PlacedNode> nodes;
  scene.place(nodes);
  std::map<const MeshData*, std::size_t> slot_of;
  std::vector<Mesh> meshes;
  std::size_t triangles = 0;
  for (const PlacedNode& node : nodes) {
    const MeshData& data = node.data->mesh.data();
    if (data.primitive != Primitive::triangles || node.data->mesh.empty() || !data.normals.empty()) continue;
    if (!slot_of.emplace(&data, meshes.size()).second) continue;
    meshes.push_back(node.data->mesh);
    triangles += data.primitive_count();
  }
  if (meshes.empty() || triangles > max_smoothed_triangles) return;

  std::vector<Mesh> smoothed(meshes.size());
  const std::size_t grain = triangles < 10'000 ? meshes.size() : 1;
  parallel_ranges(meshes.size(), grain, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) smoothed[i] = Mesh(with_normals(meshes[i].data()));
  });
  for (const PlacedNode& node : nodes) {
    const auto slot = slot_of.find(&node.data->mesh.data());
    if (slot != slot_of.end()) scene.node(node.id).set_mesh(smoothed[slot->second]);
  }
}

Model read_unwrapped(Source& source, const formats::Provenance& provenance, const std::filesystem::path& path,
                     const LoadOptions& options) {
  if (!formats::has_binary_stl_size(source)) source.decode_utf16();
  if (source.size() == source.text_start()) formats::throw_parse_error("the file is empty");
  source.on_progress(options.progress);
  const formats::Format format =
      formats::detect_format(source, formats::get_extension(provenance.path), !options.columns.empty());

  formats::Reading reading(source, provenance, path, options);
  reading.model.format = format.name;
  reading.model.unit = format.unit;
  reading.model.up = options.up.value_or(format.up);
  format.read(reading);
  reading.conclude();
  if (!options.columns.empty() && reading.model.columns.empty())
    reading.warn("--columns was ignored for a file in the {} format, which is not a table", format.name);
  reading.model.up = options.up.value_or(reading.model.up);
  reading.model.referenced_files = reading.references.get_referenced_files();
  if (options.smooth) add_missing_normals(reading.model.scene);
  source.report_progress(source.size());
  return std::move(reading.model);
}

Model read(Source& source, const std::filesystem::path& path, const LoadOptions& options) {
  const formats::Provenance provenance = formats::unwrap_containers(source, path);
  try {
    return read_unwrapped(source, provenance, path, options);
  } catch (const formats::ParseError& parse_error) {
    formats::throw_load_error(parse_error.kind, "{}{}", provenance.entry_names, source.explain(parse_error));
  }
}

template <class Open>
Result<Model> load_from(const Open& open, const std::filesystem::path& path, const LoadOptions& options) {
  return formats::catch_parse_errors(path, open, [&](Source& source) { return read(source, path, options); });
}

}  // namespace

Result<Model> load(const std::filesystem::path& path, const LoadOptions& options) {
  return load_from([&] { return Source::open(path); }, path, options);
}

Result<Model> load_bytes(std::string_view bytes, const std::filesystem::path& name, const LoadOptions& options) {
  return load_from([&] { return Source(bytes); }, name, options);
}

Measures measure(const Model& model) {
  Measures measures = measure(model.scene);
  // A bound is given as the file wrote it, unless that vertex has since been left out or moved.
  const auto restore = [&](glm::dvec3& bound, const glm::dvec3& written) {
    for (int axis = 0; axis < 3; ++axis) {
      const bool same = static_cast<float>(written[axis] - model.origin[axis]) == bound[axis];
      bound[axis] = same ? written[axis] : bound[axis] + model.origin[axis];
    }
  };
  restore(measures.bounds.min, model.written_extent.min);
  restore(measures.bounds.max, model.written_extent.max);
  return measures;
}

}  // namespace diorama
