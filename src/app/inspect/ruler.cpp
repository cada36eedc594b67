#include "ruler.hpp"

#include "../sketch.hpp"
#include "../wording.hpp"

namespace diorama::app {

void Ruler::click(const std::optional<Spot>& spot) {
  if (!spot || ends.size() == 2) ends.clear();
  if (spot) ends.push_back(*spot);
}

std::vector<std::string> Ruler::readout(const Model& model, double size) const {
  // Smaller than this is the noise of floats.
  const auto cleaned = [noise = size * 3e-7](glm::dvec3 vector) {
    for (int axis = 0; axis < 3; ++axis) vector[axis] = std::abs(vector[axis]) < noise ? 0 : vector[axis];
    return vector;
  };
  std::vector<std::string> lines;
  lines.reserve(ends.size() + 1);
  for (const Spot& end : ends) {
    lines.push_back(std::format("{} {} {}", "AB"[lines.size()], end.is_vertex ? "vertex" : "surface",
                                coordinates(cleaned(glm::dvec3(end.point) + model.origin), size)));
  }
  if (ends.size() < 2) return lines;
  const glm::dvec3 apart = cleaned(glm::abs(glm::dvec3(ends[1].point) - glm::dvec3(ends[0].point)));
  lines.push_back(std::format("distance {}  dx {:.6g}  dy {:.6g}  dz {:.6g}", quantity(glm::length(apart), model.unit),
                              apart.x, apart.y, apart.z));
  return lines;
}

void Ruler::draw(Frame& frame, const Stage& stage) const {
  constexpr Color ink{0x1868ff};
  std::array<std::optional<Vec2>, 2> places;
  for (std::size_t i = 0; i < ends.size(); ++i)
    places.at(i) = place_in_cells(ends[i].point, stage.camera, stage.options);
  if (places[0] && places[1]) sketch_line(frame, *places[0], *places[1], ink, stage.screen.unicode);
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (!places.at(i)) continue;
    const glm::ivec2 cell = glm::floor(*places.at(i));
    frame.set({cell.x, cell.y}, {U"AB" [i], Color { 0xffffff }, ink});
  }
}

}  // namespace diorama::app
