#pragma once

#include "formats/assembly/vertices.hpp"
#include "formats/gltf/accessors.hpp"
#include "formats/gltf/materials.hpp"

namespace diorama::formats::gltf {

/// One primitive of a glTF mesh.
struct Part {
  Mesh mesh;
  Surface look;
  std::size_t joint_count;  ///< How many its skin must have.
};

class Meshes {
 public:
  Meshes(Reading& reading, const Json& root, Buffers& buffers, Accessors& accessors, MemoryBudget& budget);

  /// Reads the mesh on first use.
  const std::vector<Part>& get(const Json& mesh);

 private:
  /// Vertices that several primitives index.
  struct Pool {
    MeshData vertices;
    PartCutter cutter{vertices};
  };

  /// Content ids of accessors. Equal keys give equal arrays.
  using VertexKey = std::vector<std::uint32_t>;
  using IndexKey = std::pair<std::uint32_t, std::uint64_t>;

  /// The primitives that have one VertexKey.
  struct VertexUsage {
    std::set<IndexKey> index_keys;
    std::map<std::uint32_t, std::unique_ptr<Pool>> pools;       ///< By the content id of the UVs.
    std::map<std::pair<IndexKey, std::uint32_t>, Mesh> meshes;  ///< By the indices and the content id of the UVs.
  };

  VertexKey get_vertex_key(const Json& primitive);
  IndexKey get_index_key(const Json& primitive);
  Part read_part(const Json& primitive);
  Mesh read_geometry(const Json& primitive, const Json& uvs, VertexUsage& usage);
  MeshData read_vertices(const Json& primitive, const Json& uvs);
  Array<JointWeights> read_weights(const Json& attributes);
  std::vector<MorphTarget> read_morph_targets(const Json& targets, std::size_t vertex_count);
  MeshData cut_from_pool(const Json& primitive, Pool& pool, Primitive kind, Array<std::uint32_t> indices);

  Reading& reading_;
  Accessors& accessors_;
  MemoryBudget& budget_;
  Materials materials_;
  std::map<VertexKey, VertexUsage> vertex_usages_;
  std::map<const Json*, std::vector<Part>> meshes_;
};

}  // namespace diorama::formats::gltf
