#include "formats/gltf/meshes.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "geometry/mesh_cache.hpp"

namespace diorama::formats::gltf {
namespace {

enum class Mode { points, lines, line_loop, line_strip, triangles, triangle_strip, triangle_fan };

Mode mode_of(const Json& primitive) {
  const std::uint64_t code = primitive["mode"].count(4);
  if (code > 6) primitive["mode"].fault("is not one of glTF's");
  return static_cast<Mode>(code);
}

Primitive primitive_of(Mode mode) {
  return mode == Mode::points ? Primitive::points : mode < Mode::triangles ? Primitive::lines : Primitive::triangles;
}

bool is_list(Mode mode) { return mode == Mode::points || mode == Mode::lines || mode == Mode::triangles; }

/// Spells out strips, loops and fans, and drops the corners of an unfinished last primitive.
Array<std::uint32_t> as_list(Mode mode, Array<std::uint32_t> run) {
  const auto size = static_cast<std::size_t>(primitive_of(mode));
  if (is_list(mode)) {
    run.resize(run.size() / size * size);
    return run;
  }
  if (mode == Mode::line_loop && run.size() > 1) run.push_back(run.front());
  Array<std::uint32_t> list;
  for (std::size_t i = 0; i + size <= run.size(); ++i) {
    const std::size_t turned = mode == Mode::triangle_strip ? i % 2 : 0;
    list.push_back(run[mode == Mode::triangle_fan ? 0 : i]);
    list.push_back(run[i + 1 + turned]);
    if (size == 3) list.push_back(run[i + 2 - turned]);
  }
  return list;
}

/// Puts an influence in place of the weakest of the four, if it is stronger.
void offer(JointWeights& vertex, float joint, float weight) {
  int weakest = 0;
  for (int i = 1; i < 4; ++i) weakest = vertex.weights[i] < vertex.weights[weakest] ? i : weakest;
  if (!(weight > vertex.weights[weakest] && weight < 1e9F && joint >= 0 && joint <= 0xffff)) return;
  vertex.joints[weakest] = static_cast<std::uint16_t>(joint);
  vertex.weights[weakest] = weight;
}

}  // namespace

Meshes::Meshes(Reading& reading, const Json& root, Buffers& buffers, Accessors& accessors, MemoryBudget& budget)
    : reading_(reading), accessors_(accessors), budget_(budget), materials_(reading, root, buffers) {
  for (const Json& mesh : root["meshes"].items()) {
    for (const Json& primitive : mesh["primitives"].items()) {
      try {
        vertex_usages_[get_vertex_key(primitive)].index_keys.insert(get_index_key(primitive));
      } catch (const ParseError&) {
        continue;  // read_part reports the error if the scene uses this primitive.
      }
    }
  }
}

Meshes::VertexKey Meshes::get_vertex_key(const Json& primitive) {
  VertexKey key;
  const auto append_id = [&](const Json& index) { key.push_back(accessors_.get_content_id(index)); };
  const Json& attributes = primitive["attributes"];
  for (const char* name : {"POSITION", "NORMAL", "COLOR_0"}) append_id(attributes[name]);
  key.push_back(static_cast<std::uint32_t>(primitive["targets"].items().size()));
  for (const Json& target : primitive["targets"].items()) {
    append_id(target["POSITION"]);
    append_id(target["NORMAL"]);
  }
  for (int set = 0; const Json& joints = attributes[std::format("JOINTS_{}", set)]; ++set) {
    append_id(joints);
    append_id(attributes[std::format("WEIGHTS_{}", set)]);
  }
  return key;
}

Meshes::IndexKey Meshes::get_index_key(const Json& primitive) {
  return {accessors_.get_content_id(primitive["indices"]), std::to_underlying(mode_of(primitive))};
}

std::vector<MorphTarget> Meshes::read_morph_targets(const Json& targets, std::size_t vertex_count) {
  std::vector<MorphTarget> result;
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> first_targets;
  for (const Json& target : targets.items()) {
    const auto [entry, is_new] = first_targets.try_emplace(
        {accessors_.get_content_id(target["POSITION"]), accessors_.get_content_id(target["NORMAL"])}, result.size());
    if (is_new) {
      result.push_back({accessors_.read_morph_offsets(target["POSITION"], vertex_count),
                        accessors_.read_morph_offsets(target["NORMAL"], vertex_count)});
      continue;
    }
    const MorphTarget& first = result[entry->second];
    const bool is_copied = budget_.try_reserve_copy((first.positions.size() + first.normals.size()) * sizeof(Vec3));
    result.push_back(is_copied ? first : MorphTarget{.source_target = entry->second});
  }
  return result;
}

Array<JointWeights> Meshes::read_weights(const Json& attributes) {
  Array<JointWeights> skin;
  for (int set = 0; attributes[std::format("JOINTS_{}", set)]; ++set) {
    const auto joints = accessors_.read<Vec4>(attributes[std::format("JOINTS_{}", set)]);
    const auto weights = accessors_.read<Vec4>(attributes.required(std::format("WEIGHTS_{}", set)));
    if (joints.size() != weights.size()) attributes.fault("has more joints than weights, or fewer");
    skin.resize(joints.size(), JointWeights{});
    for (std::size_t vertex = 0; vertex < skin.size(); ++vertex) {
      for (int i = 0; i < 4; ++i) offer(skin[vertex], joints[vertex][i], weights[vertex][i]);
    }
  }
  for (JointWeights& vertex : skin) {
    const float sum = glm::dot(vertex.weights, Vec4{1});
    vertex.weights = sum > 0 ? vertex.weights / sum : Vec4(1, 0, 0, 0);
  }
  return skin;
}

MeshData Meshes::read_vertices(const Json& primitive, const Json& uvs) {
  const auto vectors = [&](const Json& index) { return index ? accessors_.read<Vec3>(index) : Array<Vec3>{}; };
  const Json& attributes = primitive["attributes"];
  MeshData mesh{.positions = vectors(attributes["POSITION"]), .normals = vectors(attributes["NORMAL"])};
  if (uvs) mesh.uvs = accessors_.read<Vec2>(uvs);
  for (Vec2& uv : mesh.uvs) uv.y = 1 - uv.y;
  if (attributes["COLOR_0"]) {
    for (const Vec4& linear : accessors_.read<Vec4>(attributes["COLOR_0"])) mesh.colors.push_back(from_linear(linear));
  }
  mesh.skin = read_weights(attributes);
  mesh.morph_targets = read_morph_targets(primitive["targets"], mesh.positions.size());
  for_each_attribute(mesh, [&](const auto& values) {
    if (values.empty() || values.size() == mesh.positions.size()) return;
    primitive.fault(std::format("has {} positions but {} of another attribute", mesh.positions.size(), values.size()));
  });
  return mesh;
}

MeshData Meshes::cut_from_pool(const Json& primitive, Pool& pool, Primitive kind, Array<std::uint32_t> indices) {
  const std::size_t count = pool.vertices.positions.size();
  if (!indices.empty() && std::ranges::max(indices) >= count) {
    primitive.fault(std::format("has index {} for only {} vertices", std::ranges::max(indices), count));
  }
  const std::size_t array_bytes = std::min(count, indices.size()) * sizeof(Vec3);
  budget_.reserve_bytes(array_bytes, primitive);
  reading_.spend_bytes(array_bytes * std::ranges::count_if(pool.vertices.morph_targets, [](const MorphTarget& target) {
                         return !target.positions.empty() || !target.normals.empty();
                       }));
  return pool.cutter.cut(kind, std::move(indices));
}

Mesh Meshes::read_geometry(const Json& primitive, const Json& uvs, VertexUsage& usage) {
  const Mode mode = mode_of(primitive);
  MeshData mesh;
  if (primitive["indices"]) {
    Array<std::uint32_t> indices = as_list(mode, accessors_.read_indices(primitive["indices"]));
    if (usage.index_keys.size() > 1) {
      std::unique_ptr<Pool>& pool = usage.pools[accessors_.get_content_id(uvs)];
      if (!pool) pool = std::make_unique<Pool>(read_vertices(primitive, uvs));
      mesh = cut_from_pool(primitive, *pool, primitive_of(mode), std::move(indices));
    } else if (!indices.empty()) {
      mesh = read_vertices(primitive, uvs);
      mesh.indices = std::move(indices);
    }
  } else {
    mesh = read_vertices(primitive, uvs);
    if (!is_list(mode) || mesh.positions.size() % static_cast<std::size_t>(primitive_of(mode)) != 0) {
      Array<std::uint32_t> run(mesh.positions.size());
      std::iota(run.begin(), run.end(), 0);
      mesh.indices = as_list(mode, std::move(run));
      if (mesh.indices.empty()) mesh = {};
    }
  }
  mesh.primitive = primitive_of(mode);
  try {
    return reading_.make_mesh(std::move(mesh));
  } catch (const ParseError& parse_error) {
    throw_load_error(parse_error.kind, "{}: {}", primitive.path(), parse_error.cause);
  }
}

Part Meshes::read_part(const Json& primitive) {
  const Material& material = materials_.get(primitive["material"]);
  const Json& uvs = primitive["attributes"][material.uv_set ? std::format("TEXCOORD_{}", *material.uv_set) : ""];
  VertexUsage& usage = vertex_usages_[get_vertex_key(primitive)];
  const auto [entry, is_new] = usage.meshes.try_emplace({get_index_key(primitive), accessors_.get_content_id(uvs)});
  if (is_new) entry->second = read_geometry(primitive, uvs, usage);

  Part part{entry->second, material.look, MeshCache::joint_count(entry->second)};
  if (material.is_default_white && part.mesh.data().colors.empty()) part.look.color = Color{0xffffff};
  if (!uvs && material.uv_set) {
    reading_.warn("the textures of {} were left out: it has no UVs for them", primitive.path());
    if (part.look.emissive_map.texture) part.look.emissive = 0x000000;
    part.look.map = part.look.emissive_map = {};
  }
  return part;
}

const std::vector<Part>& Meshes::get(const Json& mesh) {
  const auto [entry, is_new] = meshes_.try_emplace(&mesh);
  if (!is_new) return entry->second;
  for (const Json& primitive : mesh["primitives"].items()) {
    if (primitive["attributes"]["POSITION"]) {
      entry->second.push_back(read_part(primitive));
    } else {
      reading_.warn("{} was left out: it has no positions", primitive.path());
    }
  }
  return entry->second;
}

}  // namespace diorama::formats::gltf
