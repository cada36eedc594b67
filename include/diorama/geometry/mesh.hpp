#pragma once

#include <array>
#include <cstdint>
#include <diorama/base/array.hpp>
#include <diorama/base/color.hpp>
#include <diorama/base/error.hpp>
#include <diorama/base/math.hpp>
#include <memory>
#include <optional>
#include <vector>

namespace diorama {

/// What a mesh is made of. The value is the number of vertices in each.
enum class Primitive { points = 1, lines = 2, triangles = 3 };

/// The joints of a skin that move one vertex. The weights sum to 1.
struct JointWeights {
  std::array<std::uint16_t, 4> joints;
  Vec4 weights;
};

/// Offsets that a node's morph weight scales and adds to each vertex. Either array may be empty.
struct MorphTarget {
  Array<Vec3> positions{};
  Array<Vec3> normals{};
  /// If set, the index of an earlier target whose arrays are used instead of these. The glTF reader sets it only once
  /// a file's duplicate data exceed 16 MB.
  std::optional<std::uint32_t> source_target{};
};

/// The arrays of a mesh. Each attribute is empty or as long as `positions`.
struct MeshData {
  Primitive primitive = Primitive::triangles;
  Array<Vec3> positions{};
  Array<Vec3> normals{};  ///< Without them, triangles are flat-shaded, and lines and points are unlit.
  Array<Vec2> uvs{};      ///< u runs right and v up.
  Array<Color> colors{};
  Array<std::uint32_t> indices{};  ///< Empty: the vertices in order. Front faces run counter-clockwise.
  Array<JointWeights> skin{};
  std::vector<MorphTarget> morph_targets{};

  /// For each triangle, the number of the face that it belongs to, under `Mesh::max_faces`. Empty: all are face 0.
  Array<std::uint32_t> faces{};
  /// For each face, the width and height of the text that u and v from 0 to 1 span; zero for a face that takes no text.
  /// Empty: each face is measured.
  std::vector<Vec2> face_sizes{};

  std::uint32_t face_of(std::size_t triangle) const { return faces.empty() ? 0 : faces[triangle]; }

  /// The corners of all primitives, and the vertex at each.
  std::size_t corner_count() const { return indices.empty() ? positions.size() : indices.size(); }
  std::uint32_t vertex_at(std::size_t corner) const {
    return indices.empty() ? static_cast<std::uint32_t>(corner) : indices[corner];
  }
  std::size_t primitive_count() const { return corner_count() / static_cast<std::size_t>(primitive); }
};

/// Checked geometry: immutable, cheap to copy, and safe to share between nodes, scenes and threads.
class Mesh {
 public:
  static constexpr std::size_t max_corners = std::size_t{1} << 30;
  static constexpr std::uint32_t max_faces = 1 << 24;

  /// An empty mesh.
  Mesh() = default;

  /// Data that fail their checks give an empty mesh, whose `status()` and whose rendering say why.
  explicit Mesh(Result<MeshData> data);

  /// Fails on an index out of range, a position that is not finite, or arrays of unequal lengths.
  static Result<Mesh> create(MeshData data);

  Result<> status() const;
  bool empty() const { return data().corner_count() == 0; }
  const MeshData& data() const;
  Box bounds() const;

 private:
  friend struct MeshCache;
  struct State;
  std::shared_ptr<const State> state_;
};

}  // namespace diorama
