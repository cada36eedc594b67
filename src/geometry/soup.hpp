#pragma once

#include <diorama/geometry/measures.hpp>

#include "geometry/shells.hpp"

namespace diorama {

struct AreaAndVolume {
  double area = 0;
  std::optional<ClosedSurface> solid;  ///< None unless every edge has two triangles, and every shell an inside.
};

/// The triangles of some meshes as one surface in the world, welded, with what their edges say about it.
class Soup {
 public:
  Array<glm::dvec3> positions;
  Array<std::uint32_t> corners;  ///< Mirrored meshes are wound back.
  Extent bounds;                 ///< Of lines and points too.
  /// A corner at which each such edge starts.
  std::vector<std::uint32_t> open_edges, non_manifold_edges;
  Shells shells{0};

  explicit Soup(std::span<const PlacedMesh> meshes);

  AreaAndVolume area_and_volume();

 private:
  void add(const PlacedMesh& placed);
  void weld(std::span<const glm::dvec3> keys);
  void weld_rims();
  void survey_edges();

  bool is_one_clean_shell_ = false;  ///< Then its volume needs no search for cavities.
};

}  // namespace diorama
