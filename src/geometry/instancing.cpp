#include "geometry/instancing.hpp"

#include <algorithm>
#include <map>
#include <string_view>
#include <unordered_map>

namespace diorama {
namespace {

/// Numbers the distinct triangle meshes in order of first use, so that results do not depend on addresses.
struct UniqueMeshes {
  std::unordered_map<const MeshData*, std::uint32_t> indices;
  std::vector<const MeshData*> meshes;
  std::size_t triangle_count = 0;

  explicit UniqueMeshes(std::span<const PlacedMesh> placements) {
    for (const PlacedMesh& placed : placements) {
      if (count_triangles(*placed.mesh) == 0 || !indices.try_emplace(placed.mesh, meshes.size()).second) continue;
      meshes.push_back(placed.mesh);
      triangle_count += count_triangles(*placed.mesh);
    }
  }
};

std::size_t hash_transform(glm::dmat4 transform) {
  transform += 0.0;  // Converts -0 to 0.
  return std::hash<std::string_view>{}({reinterpret_cast<const char*>(&transform), sizeof(transform)});
}

/// With `merges_equal_transforms`, placements that have the same transform form one instance. Otherwise each does.
std::vector<InstanceGroup> group_placements(std::span<const PlacedMesh> placements, const UniqueMeshes& unique,
                                            bool merges_equal_transforms) {
  struct Entry {
    std::size_t transform_hash;
    std::uint32_t mesh_index, placement_index;

    auto operator<=>(const Entry&) const = default;
  };
  std::vector<Entry> entries;
  for (std::uint32_t i = 0; i < placements.size(); ++i) {
    if (count_triangles(*placements[i].mesh) == 0) continue;
    entries.push_back({hash_transform(placements[i].world_from_mesh), unique.indices.at(placements[i].mesh), i});
  }
  std::ranges::sort(entries);

  std::vector<InstanceGroup> groups;
  std::map<std::vector<std::uint32_t>, std::size_t> group_indices;
  std::vector<std::uint32_t> mesh_indices;
  for (auto next = entries.begin(); next != entries.end();) {
    const glm::dmat4& transform = placements[next->placement_index].world_from_mesh;
    mesh_indices.assign(1, next++->mesh_index);
    while (merges_equal_transforms && next != entries.end() &&
           placements[next->placement_index].world_from_mesh == transform) {
      mesh_indices.push_back(next++->mesh_index);
    }
    const auto [entry, is_new] = group_indices.try_emplace(mesh_indices, groups.size());
    if (is_new) {
      std::vector<InstanceGroup::Member>& members = groups.emplace_back().members;
      for (const std::uint32_t index : mesh_indices) {
        if (members.empty() || members.back().mesh != unique.meshes[index])
          members.push_back({unique.meshes[index], 0});
        ++members.back().copy_count;
      }
    }
    groups[entry->second].transforms.push_back(&transform);
  }
  return groups;
}

std::size_t count_placed_triangles(const InstanceGroup& group) {
  std::size_t count = 0;
  for (const auto& [mesh, copy_count] : group.members) count += count_triangles(*mesh) * copy_count;
  return count * group.transforms.size();
}

std::size_t count_repeated_triangles(const InstanceGroup& group) {
  std::size_t count = count_placed_triangles(group);
  for (const InstanceGroup::Member& member : group.members) count -= count_triangles(*member.mesh);
  return count;
}

}  // namespace

std::size_t count_triangles(const MeshData& mesh) {
  return mesh.primitive == Primitive::triangles ? mesh.primitive_count() : 0;
}

std::size_t count_triangles(std::span<const PlacedMesh> meshes) {
  std::size_t count = 0;
  for (const PlacedMesh& placed : meshes) count += count_triangles(*placed.mesh);
  return count;
}

std::vector<PlacedMesh> InstanceGroup::get_local_meshes() const {
  std::vector<PlacedMesh> meshes;
  for (const auto& [mesh, copy_count] : members) meshes.insert(meshes.end(), std::min(copy_count, 3UZ), {mesh});
  return meshes;
}

PlacementPartition partition_placements(std::span<const PlacedMesh> meshes) {
  const UniqueMeshes unique(meshes);
  std::size_t triangle_budget = std::min(1'000'000 + 3 * unique.triangle_count, max_joined_triangles);
  if (meshes.size() <= 1 || count_triangles(meshes) <= triangle_budget) return {{meshes.begin(), meshes.end()}, {}};

  std::vector<InstanceGroup> groups = group_placements(meshes, unique, true);
  // One large mesh can be in many groups, each time with different companions.
  std::size_t local_triangle_count = 0;
  for (const InstanceGroup& group : groups) local_triangle_count += count_triangles(group.get_local_meshes());
  if (local_triangle_count > triangle_budget) groups = group_placements(meshes, unique, false);
  std::ranges::stable_sort(groups, {}, count_repeated_triangles);

  PlacementPartition partition;
  std::ranges::copy_if(meshes, std::back_inserter(partition.joined),
                       [](const PlacedMesh& placed) { return count_triangles(*placed.mesh) == 0; });
  for (InstanceGroup& group : groups) {
    const std::size_t triangle_count = count_placed_triangles(group);
    if (triangle_count > triangle_budget) {
      partition.groups.push_back(std::move(group));
      continue;
    }
    triangle_budget -= triangle_count;
    for (const glm::dmat4* transform : group.transforms) {
      for (const auto& [mesh, copy_count] : group.members)
        partition.joined.insert(partition.joined.end(), copy_count, {mesh, *transform});
    }
  }
  return partition;
}

}  // namespace diorama
