// A 3D view beside other FTXUI components. The mouse turns it.

#include <diorama/adapters/ftxui.hpp>
#include <diorama/core.hpp>
#include <ftxui/component/component.hpp>

int main() {
  diorama::Scene scene;
  auto knot = scene.add({.mesh = diorama::shapes::torus_knot()});
  auto camera = diorama::Camera::framing(scene);

  bool spinning = true;
  const auto spin = [&](diorama::Tick tick, diorama::RenderOptions& /*options*/) {
    if (spinning) knot.rotate(diorama::axis::y, tick.delta);
  };
  auto screen = ftxui::ScreenInteractive::Fullscreen();
  const auto view = diorama::ftxui_view(screen, scene, camera, {.tick = spin});
  const auto controls =
      ftxui::Container::Vertical({ftxui::Checkbox("Spin", &spinning), ftxui::Button("Quit", screen.ExitLoopClosure())});
  screen.Loop(ftxui::Container::Horizontal({controls | ftxui::border, view | ftxui::border | ftxui::flex}));
}
