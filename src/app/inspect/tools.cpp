#include "tools.hpp"

#include "../wording.hpp"
#include "aids.hpp"
#include "options.hpp"

namespace diorama::app {
namespace {

/// Where the model starts and ends along an axis of the file.
std::pair<double, double> reach_along(Stage& stage, int axis) {
  const Box box = stage.inspection.bounds(stage.model);
  const double origin = stage.model.origin[axis];
  return box.empty() ? std::pair{origin, origin} : std::pair{box.min[axis] + origin, box.max[axis] + origin};
}

}  // namespace

void next_section(Stage& stage) {
  std::optional<Section>& section = stage.inspection.aids.section;
  const int up = static_cast<int>(glm::dot(stage.up(), {0, 1, 2}));
  const int axis = section ? (section->axis + 1) % 3 : up;
  if (section && axis == up) return section.reset();
  const auto [low, high] = reach_along(stage, axis);
  section = {axis, rounded_to((low + high) / 2, step_across(high - low, 50)),
             stage.camera.eye[axis] < stage.camera.target[axis]};
}

void move_section(Stage& stage, int direction, int count) {
  Section& section = *stage.inspection.aids.section;
  const auto [low, high] = reach_along(stage, section.axis);
  const double step = step_across(high - low, count);
  section.value = rounded_to(std::clamp(section.value + direction * step, low - step / 2, high + step / 2), step);
}

bool section_misses(Stage& stage) {
  const Section& section = *stage.inspection.aids.section;
  const auto [low, high] = reach_along(stage, section.axis);
  const double rounding = (high - low) * 1e-6;
  return section.value < low - rounding || section.value > high + rounding;
}

std::string section_readout(Stage& stage) {
  const Section& section = *stage.inspection.aids.section;
  std::string text = "section " + to_string(section);
  if (!section_misses(stage)) return text;
  const auto [low, high] = reach_along(stage, section.axis);
  return std::format("{} misses the model, which spans {} to {}", text, coordinate(low, high - low),
                     coordinate(high, high - low));
}

void select_part(Viewer& viewer, std::ptrdiff_t by) {
  const std::ptrdiff_t last = std::ssize(viewer.stage.inspection.parts.all) - 1;
  viewer.part = std::clamp<std::ptrdiff_t>(static_cast<std::ptrdiff_t>(*viewer.part) + by, 0, last);
}

void isolate_part(PartList& parts, std::size_t part) {
  std::vector<bool> others(parts.all.size(), true);
  others[part] = false;
  parts.hidden = parts.hidden == others ? std::vector<bool>(others.size()) : others;
}

}  // namespace diorama::app
