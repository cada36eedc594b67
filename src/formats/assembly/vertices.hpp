#pragma once

#include <diorama/geometry/mesh.hpp>
#include <span>

namespace diorama::formats {

inline constexpr std::uint32_t no_index = ~0U;

/// Calls `visit` with each array that has one value for each vertex, or none.
template <class Visit>
void for_each_attribute(MeshData& mesh, const Visit& visit) {
  visit(mesh.positions);
  visit(mesh.normals);
  visit(mesh.uvs);
  visit(mesh.colors);
  visit(mesh.skin);
  for (MorphTarget& target : mesh.morph_targets) {
    visit(target.positions);
    visit(target.normals);
  }
}

/// The values at `indices`, with `otherwise` for `no_index`. No values give none.
template <class T>
Array<T> gather(const Array<T>& values, std::span<const std::uint32_t> indices, T otherwise = {}) {
  Array<T> gathered(values.empty() ? 0 : indices.size());
  for (std::size_t i = 0; i < gathered.size(); ++i)
    gathered[i] = indices[i] == no_index ? otherwise : values[indices[i]];
  return gathered;
}

/// Files give UVs, normals and colours to corners, while a mesh gives them to vertices. This copies each vertex whose
/// corners are not all `alike(a, b)`, and returns a corner for each vertex, or `no_index` if it has none.
template <class Alike>
Array<std::uint32_t> split_vertices(MeshData& mesh, Array<std::uint32_t>& corners, const Alike& alike) {
  const std::size_t count = mesh.positions.size();
  Array<std::uint32_t> corner_of(count, no_index);
  Array<std::uint32_t> latest_copy(count, no_index);
  Array<std::uint32_t> originals;
  for (std::uint32_t corner = 0; corner < corners.size(); ++corner) {
    const std::uint32_t vertex = corners[corner];
    if (corner_of[vertex] == no_index) corner_of[vertex] = corner;
    if (corner_of[vertex] == corner || alike(corner_of[vertex], corner)) continue;
    // Older copies are not tried, so that the tip of a fine cone costs no more than any other vertex.
    if (latest_copy[vertex] == no_index || !alike(corner_of[latest_copy[vertex]], corner)) {
      latest_copy[vertex] = static_cast<std::uint32_t>(corner_of.size());
      corner_of.push_back(corner);
      originals.push_back(vertex);
    }
    corners[corner] = latest_copy[vertex];
  }
  for_each_attribute(mesh, [&](auto& attribute) {
    if (attribute.empty()) return;
    attribute.resize(count + originals.size());
    for (std::size_t i = 0; i < originals.size(); ++i) attribute[count + i] = attribute[originals[i]];
  });
  return corner_of;
}

/// Cuts meshes out of one pool of vertices, each in time that grows only with its own size.
class PartCutter {
 public:
  explicit PartCutter(const MeshData& pool) : pool_(pool), renumbered_(pool.positions.size(), no_index) {}

  MeshData cut(Primitive primitive, Array<std::uint32_t> indices) {
    Array<std::uint32_t> used;
    for (std::uint32_t& index : indices) {
      if (renumbered_[index] == no_index) {
        renumbered_[index] = static_cast<std::uint32_t>(used.size());
        used.push_back(index);
      }
      index = renumbered_[index];
    }
    for (const std::uint32_t vertex : used) renumbered_[vertex] = no_index;
    const auto cut_normals = [&](const Array<Vec3>& normals) {
      return primitive == Primitive::triangles ? gather(normals, used) : Array<Vec3>{};
    };
    MeshData part{primitive,
                  gather(pool_.positions, used),
                  cut_normals(pool_.normals),
                  gather(pool_.uvs, used),
                  gather(pool_.colors, used),
                  std::move(indices),
                  gather(pool_.skin, used)};
    for (const MorphTarget& target : pool_.morph_targets)
      part.morph_targets.push_back({gather(target.positions, used), cut_normals(target.normals), target.source_target});
    return part;
  }

 private:
  const MeshData& pool_;
  Array<std::uint32_t> renumbered_;
};

}  // namespace diorama::formats
