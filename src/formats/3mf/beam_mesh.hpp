#pragma once

#include <diorama/geometry/mesh.hpp>

namespace diorama::formats::threemf {

enum class CapMode : std::uint8_t { sphere, hemisphere, butt };

struct BeamEnd {
  std::uint32_t vertex_index;
  float radius;
  Color color;
  CapMode cap;
};

/// A conical frustum of non-zero length.
using Beam = std::array<BeamEnd, 2>;

struct Ball {
  std::uint32_t vertex_index;
  float radius;
  Color color;
};

struct Lattice {
  std::vector<Beam> beams{};
  std::vector<Ball> balls{};
};

/// The approximate memory of one beam at the coarsest tessellation.
inline constexpr std::size_t min_bytes_per_beam = 400;

/// The vertices around a beam's axis, from 24 down to 4, for a model with `solid_count` beams and balls.
std::uint32_t choose_segment_count(std::uint64_t solid_count);

/// One closed, outward-facing surface for each beam and ball, with vertex colors. They overlap: no union is computed.
/// `segment_count` is a multiple of 4.
MeshData tessellate_lattice(Lattice lattice, const Array<Vec3>& positions, std::uint32_t segment_count);

}  // namespace diorama::formats::threemf
