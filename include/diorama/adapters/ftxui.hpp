#pragma once

// The target diorama::ftxui.

#include <diorama/runtime/loop.hpp>
#include <ftxui/component/component_base.hpp>
#include <ftxui/component/screen_interactive.hpp>
#include <ftxui/dom/elements.hpp>

namespace diorama {

struct ViewOptions {
  RenderOptions render{};  ///< Its size is that of the component's box.
  double fps = 60;         ///< How often the view ticks and looks for changes, from 0.01 to 1000.
  bool orbit = true;       ///< The mouse moves the camera; see MouseOrbit.
  /// Called on the interface's thread, where it may change the scene, the camera and the render options.
  std::function<void(Tick, RenderOptions&)> tick{};
  /// Told why a picture could not be drawn. The box shows the message too.
  std::function<void(const Error&)> on_error{};
};

/// An FTXUI component that fills its box with a scene. Its own timer notices changes to the scene and the camera,
/// and redraws the screen only then. The screen, the scene and the camera must outlive it; change the last two only
/// on the interface's thread.
ftxui::Component ftxui_view(ftxui::ScreenInteractive& screen, const Scene& scene, Camera& camera,
                            ViewOptions options = {});

/// A frame as an element of its own size.
ftxui::Element ftxui_element(Frame frame);

}  // namespace diorama
