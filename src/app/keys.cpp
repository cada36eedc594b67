#include "keys.hpp"

#include <algorithm>
#include <diorama/motion/orbit.hpp>

#include "inspect/tools.hpp"
#include "inspect/view_command.hpp"
#include "overlay.hpp"

namespace diorama::app {
namespace {

const std::u32string arrows{key::left, key::down, key::up, key::right};

/// Where the first four keys of a binding, and each next four, point: left, down, up, right.
Vec2 direction(int key) { return std::array<Vec2, 4>{{{-1, 0}, {0, -1}, {0, 1}, {1, 0}}}[key % 4]; }

/// -1 for the first key of each pair, and 1 for the second.
int sign(int key) { return key % 2 == 0 ? -1 : 1; }

// Keys move the model, as a drag does.
void turn(Viewer& viewer, int key) {
  orbit(viewer.stage.camera, -direction(key).x * pi / 24, -direction(key).y * pi / 24);
}
void slide(Viewer& viewer, int key) { pan(viewer.stage.camera, direction(key) * -0.05F); }
void magnify(Viewer& viewer, int key) { zoom(viewer.stage.camera, std::pow(1.15F, static_cast<float>(-sign(key)))); }

void look_along_axis(Viewer& viewer, int key) {
  const std::array<Vec3, 6> sides{axis::z, axis::x, axis::y, -axis::z, -axis::x, -axis::y};
  viewer.stage.look_from(sides[key], viewport_aspect(viewer.stage.options));
}

void change_mode(Viewer& viewer, int key) {
  Mode& mode = viewer.stage.options.mode;
  do {
    mode = modes[(&info(mode) - modes.data() + std::ssize(modes) + sign(key)) % std::ssize(modes)].mode;
  } while (!viewer.stage.screen.can_show(mode));
}

void change_drawing(Viewer& viewer, int /*key*/) {
  RenderOptions& options = viewer.stage.options;
  const bool had_wire = options.wireframe.value_or(false);
  options.wireframe = !(had_wire && options.faces);
  options.faces = had_wire;
  viewer.stage.choose_colors();
}

void change_clip(Viewer& viewer, int key) {
  const std::ptrdiff_t count = std::ssize(viewer.stage.model.clips);
  const auto current = static_cast<std::ptrdiff_t>(viewer.stage.clip.value_or(key == 0 ? 0 : count - 1));
  viewer.stage.choose_clip((current + count + sign(key)) % count);
  viewer.lay_out();
}

void scrub(Viewer& viewer, int key) {
  Stage& stage = viewer.stage;
  if (!stage.clip && !stage.script.animated) stage.choose_clip(0);
  stage.playing = false;
  stage.clip_time += sign(key) * (stage.clip ? stage.model.clips[*stage.clip].duration() / 40 : 0.1);
}

void next_camera(Viewer& viewer, int /*key*/) {
  const std::vector<Camera>& cameras = viewer.stage.model.cameras;
  const auto current = std::ranges::find(cameras, viewer.stage.camera);
  viewer.stage.camera = current == cameras.end() || current + 1 == cameras.end() ? cameras.front() : current[1];
}

void toggle_status(Viewer& viewer, int /*key*/) {
  viewer.shows_status = !viewer.shows_status;
  viewer.lay_out();
}

void change_shading(Viewer& viewer, int /*key*/) {
  Channel& channel = viewer.stage.options.channel;
  channel = channel == Channel::uvs ? Channel::lit : static_cast<Channel>(static_cast<int>(channel) + 1);
}

/// All the files together come after the last, unless they are stepped through.
void change_file(Viewer& viewer, int key) {
  const std::size_t count = viewer.request.files.size(), places = viewer.request.inspect.step ? count : count + 1;
  const std::size_t next = (viewer.file.value_or(count) + places + sign(key)) % places;
  viewer.show_file(next < count ? std::optional(next) : std::nullopt);
}

void remember_view(Viewer& viewer, int /*key*/) {
  viewer.at_exit += command_for(viewer);
  viewer.notice = "the command for this view will be printed on exit";
}

void turn_help_page(Viewer& viewer, int /*key*/) {
  viewer.help_page = viewer.help_page.value_or(-1) + 1;
  if (viewer.help_page >= help_pages(viewer)) viewer.help_page.reset();
}

void go_back(Viewer& viewer, int /*key*/) {
  if (viewer.help_page) return viewer.help_page.reset();
  if (viewer.part) return viewer.part.reset();
  viewer.quits = viewer.ruler.ends.empty();
  viewer.ruler = {};
}

void toggle(bool& on) { on = !on; }
Aids& aids_of(Viewer& viewer) { return viewer.stage.inspection.aids; }
PartList& parts_in(Viewer& viewer) { return viewer.stage.inspection.parts; }

constexpr Condition in_demo{[](const Viewer& v) { return v.request.command == Command::demo; }, " (in the demo)"};
constexpr Condition on_models{[](const Viewer& v) { return v.inspects(); }};
constexpr Condition with_parts{[](const Viewer& v) { return v.inspects() && !v.stage.inspection.parts.all.empty(); }};
constexpr Condition with_section{[](const Viewer& v) { return v.stage.inspection.aids.section.has_value(); }};
constexpr Condition with_camera{[](const Viewer& v) { return !v.stage.model.cameras.empty(); }};
constexpr Condition with_time{[](const Viewer& v) { return !v.stage.model.clips.empty() || v.stage.script.animated; }};
constexpr Condition with_clips{[](const Viewer& v) { return v.stage.model.clips.size() > 1; }};
constexpr Condition with_coordinates{[](const Viewer& v) { return !v.stage.script.update || v.stage.script.as_typed; }};
constexpr Condition with_files{[](const Viewer& v) {
  return v.inspects() && v.request.files.size() > 1 && std::ranges::count(v.request.files, "-") == 0;
}};

}  // namespace

const std::vector<Binding>& bindings() {
  static const std::vector<Binding> table{
      {"Left Right", "mode", {key::left, key::right}, change_mode, in_demo},
      {"Up Down",
       "choose",
       {key::up, key::down, U'k', U'j', key::page_up, key::page_down},
       [](Viewer& v, int key) { select_part(v, sign(key) * (key < 4 ? 1 : 10)); },
       in_parts},
      {"Space", "hide or show", U" ", [](Viewer& v, int) { parts_in(v).hidden[*v.part].flip(); }, in_parts},
      {"Enter",
       "alone, or all",
       {key::enter, U'\n'},
       [](Viewer& v, int) { isolate_part(parts_in(v), *v.part); },
       in_parts},

      {"drag, arrows", "turn; also h j k l", arrows + U"hjkl", turn},
      {"right drag", "pan; also H J K L", U"HJKL", slide},
      {"Shift + arrows", "pan", arrows, slide, {}, true},
      {"wheel, + -", "zoom", U"+-=_", magnify},
      {"double click", "turn round that point", {}, nullptr},
      {"1 2 3", "front, right, top", U"123", look_along_axis},
      {"4 5 6", "back, left, bottom", U"456", [](Viewer& v, int key) { look_along_axis(v, key + 3); }},
      {"r", "reset the view", {U'r', U'0', key::home}, [](Viewer& v, int) { v.reset_view(); }},
      {"c", "the file's own cameras", U"c", next_camera, with_camera},
      {"s", "spin", U"s", [](Viewer& v, int) { toggle(v.stage.spinning); }},
      {"o", "perspective or parallel", U"o", [](Viewer& v, int) { v.stage.switch_projection(); }},
      {"m M", "next, previous mode", U"Mm", change_mode},
      {"w", "faces, wire or both", U"w", change_drawing},
      {"Space", "play or pause", U" ", [](Viewer& v, int) { toggle(v.stage.playing); }, with_time},
      {", .", "step back, forward", U",.", scrub, with_time},
      {"[ ]", "previous, next clip", U"[]", change_clip, with_clips},

      {"click, click", "measure a distance", {}, nullptr, on_models},
      {"x", "section on each axis", U"x", [](Viewer& v, int) { next_section(v.stage); }, on_models},
      {"< > { }", "move it; finely", U"<>{}",
       [](Viewer& v, int key) { move_section(v.stage, sign(key), key < 2 ? 50 : 500); }, with_section},
      {"X", "keep its other side", U"X", [](Viewer& v, int) { toggle(aids_of(v).section->keeps_above); }, with_section},
      {"e", "mark faulty edges", U"e", [](Viewer& v, int) { toggle(aids_of(v).flaws); }, on_models},
      {"p", "list the parts", U"p", [](Viewer& v, int) { v.part = v.part ? std::nullopt : std::optional(0); },
       with_parts},
      {"n N", "next, previous file", {U'N', U'n', key::page_up, key::page_down}, change_file, with_files},
      {"g", "ground grid", U"g", [](Viewer& v, int) { toggle(aids_of(v).grid); }, on_models},
      {"a", "axis marker", U"a", [](Viewer& v, int) { toggle(aids_of(v).axes); }, on_models},
      {"v", "normals, depth, UVs", U"v", change_shading, on_models},
      {"O", "outlines", U"O", [](Viewer& v, int) { toggle(v.stage.options.outlines); }, on_models},
      {"A", "ambient occlusion", U"A", [](Viewer& v, int) { toggle(v.stage.options.occlusion); }, on_models},

      {"P", "print view on exit", U"P", remember_view, with_coordinates},
      {"i", "status line", U"i", toggle_status},
      {"?", "this help", U"?", turn_help_page},
      {"Escape", "close, clear or quit", {key::escape}, go_back},
      {"q", "quit", U"q", [](Viewer& v, int) { v.quits = true; }},
  };
  return table;
}

bool press(Viewer& viewer, const KeyEvent& key) {
  for (const Binding& binding : bindings()) {
    const std::size_t place = binding.keys.find(key.key);
    if (place == std::u32string::npos || binding.modified != key.modified || !binding.when.holds(viewer)) continue;
    viewer.notice.clear();
    binding.act(viewer, static_cast<int>(place));
    return true;
  }
  return false;
}

}  // namespace diorama::app
