#pragma once

#include "geometry/clusters.hpp"

namespace diorama {

/// Coarser copies of a mesh. Neighbouring clusters are taken as a group and simplified, with the group's border locked,
/// into fewer clusters; those are grouped afresh, along other borders, and so on. So a group's members and what was
/// made from them fit the same surroundings, and either can be drawn without a crack. This is the batched
/// multi-triangulation of Cignoni and others (2005).
struct DetailLevels {
  struct Group {
    std::uint32_t first_member, member_count;  ///< In `members`.
    std::uint32_t first_made, made_count;      ///< In `clusters`.
  };
  /// Where a coarse cluster stands among the groups.
  struct Lineage {
    std::uint32_t made_by, member_of;
  };
  /// How far what was made within a box strays from the mesh.
  struct Stray {
    Box box;
    float error = 0;
  };
  static constexpr std::size_t fan = 8;

  MeshData vertices;  ///< Of the coarse clusters, close together in memory.
  Clusters clusters;
  std::vector<Lineage> lineages;  ///< One for each coarse cluster.

  /// From fine to coarse. The last holds the coarsest clusters, and makes nothing.
  std::vector<Group> groups;
  /// The mesh's own clusters are numbered first, and the coarse ones from `own_count` on.
  Array<std::uint32_t> members;
  std::uint32_t own_count = 0;
  /// The first tier has a stray for each group but the last, and each later tier one round every `fan` of those before.
  std::vector<std::vector<Stray>> tiers;
};

}  // namespace diorama
