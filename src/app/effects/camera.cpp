// The camera's moves round a cube that stands still, and the two spaces in which a light can be fixed.

#include "effects.hpp"

namespace diorama::app {
namespace {

struct Lesson {
  std::string_view name, caption;
  CameraMove out;
  std::optional<CameraMove> back{};  ///< None if `out` ends where it began.
  std::optional<Space> front_light{};
  bool orthographic = false;
};

std::vector<Lesson> lessons(float unit) {
  using namespace moves;
  return {
      {"orbit", "orbit: the eye circles its target", Orbit{360}},
      {"dolly", "dolly: the eye comes closer", Dolly{45 * unit}, Dolly{-45 * unit}},
      {"truck", "truck: the eye slides sideways", Truck{20 * unit}, Truck{-20 * unit}},
      {"pedestal", "pedestal: the eye rises", Pedestal{10 * unit}, Pedestal{-10 * unit}},
      {"pan", "pan: the eye turns sideways", Pan{10}, Pan{-10}},
      {"tilt", "tilt: the eye turns upwards", Tilt{5}, Tilt{-5}},
      {"roll", "roll: the eye leans over", Roll{45}, Roll{-45}},
      {"zoom", "zoom: the lens grows longer, and the eye stays", Zoom{1.6F}, Zoom{1 / 1.6F}},
      {"look-at", "look at: the eye turns to a corner", LookAt{Vec3{-11, 11, 11} * unit}, LookAt{Vec3{0}}},
      {"ortho", "ortho: far edges are as long as near ones", Orbit{360}, {}, {}, true},
      {"world-light", "world light: the same face stays bright", Orbit{360}, {}, Space::world},
      {"camera-light", "camera light: the face in view is bright", Orbit{360}, {}, Space::camera},
  };
}

}  // namespace

std::string lesson_names() {
  std::string names;
  for (const Lesson& lesson : lessons(1)) names.append(names.empty() ? "" : "|").append(lesson.name);
  return names;
}

void effects::camera(Show& show) {
  const Lesson lesson = lessons(show.unit).at(show.settings.lesson.value_or(0));
  const float edge = 22 * show.unit;
  Node cube = show.add({.mesh = shapes::box(Vec3{edge}), .lettering = {{Shaded{.gradient = show.gradient}}}});

  // The front, right, back and left bear their initials, so that they can be followed.
  Quat facing = turned(0, axis::y);
  for (const char* initial : {"F", "R", "B", "L"}) {
    std::vector<Character> mark = show.sign(initial, {{0xe08818}});
    mark[0].hide_away = true;
    cube.add({.mesh = shapes::plane({Vec2{0.27F * edge}}),
              .lettering = {{Solid{U' '}}},
              .characters = mark,
              .position = facing * axis::z * (edge / 2 + 0.1F),
              .rotation = facing});
    facing = turned(90, axis::y) * facing;
  }

  if (lesson.front_light) show.scene.add({.light = DirectionalLight{.toward = axis::z, .space = *lesson.front_light}});
  if (lesson.orthographic) show.camera.lens = flat_text_camera(show.options).lens;
  move_camera(show.camera, moves::Orbit{lesson.back ? 30.0F : 0, 20});
  Timeline::Queue& path = show.timeline.of(show.camera);
  if (lesson.back) {
    path.move(lesson.out, {2, ease::in_out(ease::sine)}).hold(0.3).move(*lesson.back, {2, ease::in_out(ease::sine)});
  } else {
    path.move(lesson.out, {6});
  }
  show.caption(lesson.caption);
  show.end_with(cube);
}

}  // namespace diorama::app
