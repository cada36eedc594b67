#pragma once

#include "formats/3mf/beam_mesh.hpp"
#include "formats/3mf/properties.hpp"

// The 3MF Beam Lattice Extension, version 1.2.

namespace diorama::formats::threemf {

/// Whether the <beamlattice> is clipped by a mesh, which is not implemented. False for a null node.
bool is_clipped_lattice(const Element& lattice);

/// What a <beamlattice> refers to.
struct LatticeContext {
  const Xml& xml;
  const Properties& properties;
  const Array<Vec3>& positions;  ///< The vertices of its mesh.
  std::uint32_t object_group;    ///< The `pid` of its object.
  Color default_color;           ///< For beams and balls without a property.
};

/// Omits beams that are shorter than `minlength`. Charges the memory of the tessellation to `package`.
Lattice read_lattice(const Element& lattice, const LatticeContext& context, Package& package);

}  // namespace diorama::formats::threemf
