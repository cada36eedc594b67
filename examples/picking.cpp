// A loop of your own, in which a click paints the shape under the pointer.

#include <diorama/diorama.hpp>

int main() {
  using namespace diorama;
  Scene scene;
  scene.add({.name = "ball", .mesh = shapes::sphere(), .position = {-1.2F, 0, 0}});
  scene.add({.name = "gem", .mesh = shapes::dodecahedron(), .position = {1.2F, 0, 0}});
  const Camera camera;

  const auto terminal = open_terminal();
  if (!terminal) return 1;
  Renderer renderer;
  TerminalSink sink(**terminal);
  SteadyClock clock;
  RenderOptions options;
  if (!fit_to((*terminal)->capabilities(), options)) return 1;

  std::string caption = "Click a shape; any key quits";
  const auto on_event = [&](const Event& event) {
    const auto* mouse = std::get_if<MouseEvent>(&event);
    if (!mouse) return Response::quit;
    const auto hit = renderer.pick(scene, camera, options, mouse->cell).value_or(std::nullopt);
    if (!hit) return Response::none;
    scene.node(hit->node).set_look({.color = 0xffb340});
    caption = scene.get(hit->node)->name + " at depth " + std::to_string(hit->depth);
    return Response::redraw;
  };
  const Hooks hooks{.resize = [&](Size size) { options.size = size; },
                    .event = on_event,
                    .tick = [](Tick) { return Motion::at_rest; },
                    .overlay = [&](Frame& frame) { frame.draw_text({}, caption); }};
  return Loop{renderer, **terminal, sink, clock}.run(scene, camera, options, hooks) ? 0 : 1;
}
