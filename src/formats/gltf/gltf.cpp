#include <algorithm>

#include "formats/gltf/nodes.hpp"
#include "formats/input/bytes.hpp"
#include "formats/input/uri.hpp"
#include "formats/readers.hpp"

namespace diorama::formats {
namespace gltf {
namespace {

struct Chunks {
  Range json, binary;
};

Chunks find_chunks(const Source& source) {
  if (source.text(0, 4) != "glTF") return {{&source, source.text_start(), source.size() - source.text_start()}, {}};
  const auto word = [&](std::uint64_t offset) {
    std::array<char, 4> bytes{};
    source.read(offset, bytes);
    return value_at<std::uint32_t>(bytes.data());
  };
  if (word(4) != 2) throw_parse_error("byte 4: it is GLB version {}, and only version 2 is read", word(4));
  const auto chunk_at = [&](std::uint64_t offset, std::string_view type) {
    const Range chunk{&source, offset + 8, word(offset)};
    if (chunk.offset + chunk.size > source.size()) {
      throw_parse_error("byte {}: the file ends inside a chunk that runs to byte {}", source.size(),
                        chunk.offset + chunk.size);
    }
    return source.text(offset + 4, type.size()) == type ? chunk : Range{};
  };
  const Range json = chunk_at(12, "JSON");
  if (!json.source) throw_parse_error("byte 16: the first chunk is not JSON");
  const std::uint64_t next = json.offset + json.size;
  return {json, next + 8 <= source.size() ? chunk_at(next, "BIN") : Range{}};
}

/// Includes the images and buffers that nothing uses.
void record_references(Reading& reading, const Json& root) {
  for (const auto& [list, kind] :
       {std::pair{"images", ReferenceKind::material}, {"buffers", ReferenceKind::geometry}}) {
    for (const Json& item : root[list].items()) {
      // A malformed item is an error only where it is used.
      try {
        const std::string_view uri = item["uri"].text();
        if (!uri.starts_with("data:"))
          reading.references.record(reading.path.parent_path(), percent_decoded(uri), kind);
      } catch (const ParseError&) {
        continue;
      }
    }
  }
}

void warn_of_extensions(Reading& reading, const Json& root) {
  constexpr std::array<std::string_view, 12> known{"EXT_mesh_gpu_instancing",
                                                   "EXT_meshopt_compression",
                                                   "EXT_texture_webp",
                                                   "KHR_draco_mesh_compression",
                                                   "KHR_lights_punctual",
                                                   "KHR_materials_emissive_strength",
                                                   "KHR_materials_pbrSpecularGlossiness",
                                                   "KHR_materials_unlit",
                                                   "KHR_mesh_quantization",
                                                   "KHR_meshopt_compression",
                                                   "KHR_node_visibility",
                                                   "KHR_texture_transform"};
  for (const char* list : {"extensionsRequired", "extensionsUsed"}) {
    for (const Json& name : root[list].items()) {
      if (std::ranges::find(known, name.text()) == known.end())
        reading.warn("extension {} is not read, so its effect was left out", quote(name.text()));
    }
  }
}

}  // namespace
}  // namespace gltf

void read_gltf_from(const Source& source, Reading& reading) {
  using namespace gltf;
  const Chunks chunks = find_chunks(source);
  const auto document = Json::parse(chunks.json.bytes(), chunks.json.offset);
  const Json& root = *document;
  if (!root["asset"] && !root["meshes"]) throw_parse_error("it is JSON, but not glTF");
  if (root["asset"]["version"].text().starts_with('1')) throw_parse_error("it is glTF 1, and only glTF 2 is read");
  warn_of_extensions(reading, root);
  record_references(reading, root);

  Buffers buffers(reading, root, chunks.binary);
  MemoryBudget budget(reading, source.size(), buffers);
  Accessors accessors(reading, root, buffers, budget);
  Meshes meshes(reading, root, buffers, accessors, budget);
  const auto placements = add_nodes(reading, root, accessors, meshes, budget);
  add_clips(reading, root, accessors, budget, placements);
  add_lights_and_cameras(reading, root, placements);
}

void read_gltf(Reading& reading) { read_gltf_from(reading.source, reading); }

}  // namespace diorama::formats
