#pragma once

#include "formats/3mf/properties.hpp"
#include "formats/3mf/slicer.hpp"

namespace diorama::formats::threemf {

/// The mesh of one object, with a part for each of its textures and slicer volumes, and one for its beam lattice.
struct Shape {
  glm::dvec3 origin{0};
  std::vector<NodeData> parts{};
};

/// What all shapes of a package share.
struct ShapeContext {
  Reading& reading;
  Package& package;
  const Slicer& slicer;
  std::uint64_t lattice_solid_count = 0;  ///< The beams and balls so far, which set the tessellation of later ones.
};

/// `settings` gives the colour of whatever has none of its own, and the volumes if there are any.
Shape read_shape(ShapeContext& context, const Xml& xml, const Element& object, const Properties& properties,
                 const ObjectSettings& settings);

}  // namespace diorama::formats::threemf
