#include <diorama/geometry/measures.hpp>

#include "base/parallel.hpp"
#include "geometry/instancing.hpp"
#include "geometry/soup.hpp"
#include "geometry/topology.hpp"

namespace diorama {
namespace {

void add_counts(Measures& measures, const MeshData& mesh) {
  switch (mesh.primitive) {
    case Primitive::points: measures.points += mesh.primitive_count(); break;
    case Primitive::lines: measures.lines += mesh.primitive_count(); break;
    case Primitive::triangles: measures.triangles += mesh.primitive_count(); break;
  }
}

template <class Visit>
void visit_world_triangles(const PlacedMesh& placed, const Visit& visit) {
  const auto get_corner = [&](std::size_t corner) {
    return to_world(placed.world_from_mesh, placed.mesh->positions[placed.mesh->vertex_at(corner)]);
  };
  for (std::size_t i = 0; i < 3 * count_triangles(*placed.mesh); i += 3)
    visit(WorldTriangle{get_corner(i), get_corner(i + 1), get_corner(i + 2)});
}

double compute_group_area(const InstanceGroup& group, const glm::dmat3& linear) {
  double area = 0;
  for (const InstanceGroup::Member& member : group.members) {
    visit_world_triangles({member.mesh, glm::dmat4(linear)}, [&](const WorldTriangle& triangle) {
      const auto& [a, b, c] = triangle;
      area += glm::length(glm::cross(b - a, c - a)) / 2 * static_cast<double>(member.copy_count);
    });
  }
  return area;
}

/// The factor by which `linear` scales every area, if it is a similarity to within a float's precision.
std::optional<double> find_area_scale(const glm::dmat3& linear) {
  const glm::dmat3 gram = glm::transpose(linear) * linear;
  const double scale = (gram[0][0] + gram[1][1] + gram[2][2]) / 3;
  const glm::dmat3 error = gram - glm::dmat3(scale);
  const double error_norm = glm::length(error[0]) + glm::length(error[1]) + glm::length(error[2]);
  return error_norm <= 2e-6 * scale ? std::optional(scale) : std::nullopt;
}

struct InstanceMeasures {
  Extent bounds;
  double area = 0;
};

/// The world bounds and area of each instance. `positions` are the group's vertices in local space.
std::vector<InstanceMeasures> measure_instances(const InstanceGroup& group, std::span<const glm::dvec3> positions) {
  const double local_area = compute_group_area(group, glm::dmat3{1});
  std::vector<InstanceMeasures> instances(group.transforms.size());
  const std::size_t grain = std::max<std::size_t>(16, (1 << 16) / positions.size());
  parallel_ranges(instances.size(), grain, [&](std::size_t begin, std::size_t end) {
    InstanceMeasures untranslated;
    for (std::size_t i = begin; i < end; ++i) {
      const glm::dmat3 linear(*group.transforms[i]);
      if (i == begin || linear != glm::dmat3(*group.transforms[i - 1])) {
        const std::optional<double> scale = find_area_scale(linear);
        untranslated = {{}, scale ? *scale * local_area : compute_group_area(group, linear)};
        for (const glm::dvec3& position : positions) untranslated.bounds.add(linear * position);
      }
      const glm::dvec3 translation((*group.transforms[i])[3]);
      instances[i] = {{untranslated.bounds.min + translation, untranslated.bounds.max + translation},
                      untranslated.area};
    }
  });
  return instances;
}

/// Sums the measures of separate surfaces, holding the topology of only one at a time.
class MeasureAccumulator {
 public:
  explicit MeasureAccumulator(const PlacementPartition& partition) : joined_(partition.joined) {
    add_joined_meshes();
    for (const InstanceGroup& group : partition.groups) add_group(group);
  }

  Measures get_measures() {
    if (!are_all_solid_ || !measures_.watertight()) return measures_;
    const auto visit_triangles = [&](std::uint32_t index, const TriangleVisitor& visit) {
      const auto [group, transform] = sources_[index];
      if (group) {
        for (const PlacedMesh& local : group->get_local_meshes())
          visit_world_triangles({local.mesh, *transform}, visit);
      } else {
        for (const PlacedMesh& placed : joined_) visit_world_triangles(placed, visit);
      }
    };
    measures_.volume = std::abs(combine_surfaces(solids_, visit_triangles).signed_volume);
    return measures_;
  }

 private:
  /// The origin of an element of `solids_`. Both pointers are null for the joined meshes.
  struct SolidSource {
    const InstanceGroup* group = nullptr;
    const glm::dmat4* transform = nullptr;
  };

  AreaAndVolume add_topology(Soup& soup, std::size_t instance_count) {
    measures_.open_edges += soup.open_edges.size() * instance_count;
    measures_.non_manifold_edges += soup.non_manifold_edges.size() * instance_count;
    const AreaAndVolume result = soup.area_and_volume();
    are_all_solid_ &= result.solid.has_value();
    return result;
  }

  void add_joined_meshes() {
    Soup soup(joined_);
    const auto [area, solid] = add_topology(soup, 1);
    measures_.bounds.add(soup.bounds);
    measures_.area += area;
    if (!solid || area == 0) return;
    solids_.push_back(*solid);
    sources_.emplace_back();
  }

  void add_group(const InstanceGroup& group) {
    Soup soup(group.get_local_meshes());
    const std::optional<ClosedSurface> solid = add_topology(soup, group.transforms.size()).solid;
    const std::vector<InstanceMeasures> instances = measure_instances(group, soup.positions);
    for (std::size_t i = 0; i < instances.size(); ++i) {
      measures_.bounds.add(instances[i].bounds);
      measures_.area += instances[i].area;
      if (!solid || !are_all_solid_) continue;
      // As in a Soup, a reflection does not turn a solid inside out.
      const glm::dmat4& transform = *group.transforms[i];
      solids_.push_back({to_world(transform, solid->anchor), instances[i].bounds,
                         solid->signed_volume * std::abs(glm::determinant(glm::dmat3(transform))),
                         solid->is_consistent});
      sources_.push_back({&group, &transform});
    }
  }

  std::span<const PlacedMesh> joined_;
  Measures measures_;
  std::vector<ClosedSurface> solids_;
  std::vector<SolidSource> sources_;
  bool are_all_solid_ = true;
};

void append_flaws(const Soup& soup, const glm::dmat4& world_from_soup, Flaws& flaws) {
  const auto add_edge = [&](Array<Vec3>& ends, std::uint32_t corner) {
    for (const std::uint32_t end : {corner, next_corner(corner)})
      ends.emplace_back(to_world(world_from_soup, soup.positions[soup.corners[end]]));
  };
  for (const std::uint32_t corner : soup.open_edges) add_edge(flaws.open, corner);
  for (const std::uint32_t corner : soup.non_manifold_edges) add_edge(flaws.non_manifold, corner);
}

}  // namespace

Measures measure(std::span<const PlacedMesh> meshes) {
  const PlacementPartition partition = partition_placements(meshes);
  Measures measures = MeasureAccumulator(partition).get_measures();
  for (const PlacedMesh& placed : meshes) add_counts(measures, *placed.mesh);
  return measures;
}

Measures measure(const Mesh& mesh) { return measure(std::array{PlacedMesh{&mesh.data()}}); }

Flaws find_flaws(std::span<const PlacedMesh> meshes) {
  const PlacementPartition partition = partition_placements(meshes);
  Flaws flaws;
  append_flaws(Soup(partition.joined), glm::dmat4{1}, flaws);
  for (const InstanceGroup& group : partition.groups) {
    const Soup soup(group.get_local_meshes());
    for (const glm::dmat4* transform : group.transforms) append_flaws(soup, *transform, flaws);
  }
  return flaws;
}

}  // namespace diorama
