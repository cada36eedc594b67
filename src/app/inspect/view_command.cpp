#include "view_command.hpp"

#include <diorama/base/text.hpp>
#include <diorama/motion/orbit.hpp>
#include <format>

#include "../manuals/manuals.hpp"
#include "../wording.hpp"
#include "options.hpp"

namespace diorama::app {
namespace {

std::string shell_word(std::string_view word) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("_-+=.,/:@").contains(c);
  };
  if (!word.empty() && word[0] != '=' && std::ranges::all_of(word, is_plain)) return std::string(word);
  if (printable(word) == word) return std::format("'{}'", escaped(word, "'", "'\\''"));
  std::string text = "$'";
  for (const unsigned char c : word)
    text += is_plain(c) ? std::string(1, static_cast<char>(c)) : std::format("\\x{:02x}", c);
  return text + '\'';
}

/// With the fewest digits that give the same point of the scene.
std::string as_typed(Vec3 point, const Stage& stage) {
  const glm::dvec3 typed =
      stage.script.as_typed ? stage.script.as_typed(point) : glm::dvec3(point) + stage.model.origin;
  const auto number = [&](int axis) {
    return typed[axis] == point[axis] ? format_shortest(point[axis] + 0.0F) : format_shortest(typed[axis]);
  };
  return std::format("{},{},{}", number(0), number(1), number(2));
}

/// The options that were given, changed to say what the keys and the mouse have done since.
class ViewOptions {
 public:
  GivenOptions options;

  explicit ViewOptions(const Viewer& viewer) : options(viewer.request.inspect.given), stage_(viewer.stage) {
    for (const char* name : {"--spin", "--only", "--watch", "--step", "--stats"}) options.erase(name);
    set_camera();
    set_time();
    const RenderOptions& drawn = stage_.options;
    if (drawn.mode != viewer.first_mode) options["--mode"] = info(drawn.mode).name;
    set("--draw", drawn.wireframe.value_or(false), drawn.faces ? "both" : "wire");
    if (viewer.inspects()) set_inspection();
  }

 private:
  void set(const std::string& name, bool wanted, std::optional<std::string> value = {}) {
    options.erase(name);
    if (wanted) options[name] = std::move(value);
  }

  void set_camera() {
    Camera camera = stage_.camera;
    const auto* perspective = std::get_if<Perspective>(&camera.lens);
    float fov = perspective ? perspective->fov_degrees : 0;
    if (!perspective) {
      // A parallel view is as high as the field of view would make it at the target.
      const Vec3 offset = camera.eye - camera.target;
      const float half_height = view_height(camera) / 2;
      const float exact = glm::degrees(2 * std::atan(half_height / glm::length(offset)));
      fov = std::clamp(exact, 0.11F, 170.0F);
      if (fov != exact) camera.eye = camera.target + unit(offset) * (half_height / std::tan(glm::radians(fov) / 2));
    }
    options["--eye"] = as_typed(camera.eye, stage_);
    options["--target"] = as_typed(camera.target, stage_);
    set("--fov", fov != Perspective{}.fov_degrees, std::format("{}", fov));
    set("--ortho", !perspective);

    const Mat3 level{Camera{camera.eye, camera.target, stage_.up()}.view_from_world()};
    const Vec3 top = level * Vec3(glm::transpose(camera.view_from_world())[1]);
    const float roll = glm::degrees(std::atan2(top.x, top.y));
    set("--roll", std::abs(roll) > 0.01F, std::format("{}", roll));
  }

  void set_time() {
    const std::vector<Clip>& clips = stage_.model.clips;
    set("--animation", !clips.empty() && stage_.clip != 0U, stage_.clip ? std::to_string(*stage_.clip + 1) : "none");
    const double time = stage_.clip ? clips[*stage_.clip].looped(stage_.clip_time) : stage_.clip_time;
    set("--time", stage_.has_time() && time != 0, std::format("{}", time));
  }

  void set_inspection() {
    const Aids& aids = stage_.inspection.aids;
    set("--section", aids.section.has_value(), to_string(aids.section.value_or(Section{})));
    set("--flaws", aids.flaws);
    set("--grid", aids.grid);
    set("--axes", aids.axes);
    const std::string hidden = stage_.inspection.parts.hidden_list();
    set("--hide", !hidden.empty(), hidden);
    const RenderOptions& drawn = stage_.options;
    set("--shading", drawn.channel != Channel::lit, std::string(name_of(drawn.channel)));
    set("--outlines", drawn.outlines != stage_.wants_relief(), drawn.outlines ? "on" : "off");
    set("--occlusion", drawn.occlusion != stage_.wants_relief(), drawn.occlusion ? "on" : "off");
  }

  const Stage& stage_;
};

}  // namespace

std::string command_for(const Viewer& viewer) {
  std::string line = call_of(info_of(viewer.request.command));
  for (const std::string& file : viewer.shown_files()) {
    const bool misleads = viewer.inspects() && ((file.size() > 1 && file[0] == '-') ||
                                                std::ranges::count(commands(), file, &CommandInfo::name) > 0);
    line += std::format(" {}{}", misleads ? "./" : "", shell_word(file));
  }
  for (const auto& [name, value] : ViewOptions(viewer).options) {
    line += value ? std::format(" {} {}", name, shell_word(*value)) : std::format(" {}", name);
  }
  return line + '\n';
}

}  // namespace diorama::app
