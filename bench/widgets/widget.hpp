#pragma once

#include <diorama/diorama.hpp>
#include <print>

#include "../frames/timing.hpp"

namespace bench {

/// Prints what rendering a turning knot and `paint` cost, beside the toolkit's own `flush` of the same cells.
inline void time_widget(const diorama::RenderOptions& options, const std::function<void(const diorama::Frame&)>& paint,
                        const std::function<void()>& flush) {
  diorama::Scene scene;
  diorama::Node knot = scene.add({.mesh = diorama::shapes::torus_knot()});
  const auto camera = diorama::Camera::framing(scene);
  diorama::Renderer renderer;
  constexpr int frames = 180;
  double rendering = 0, painting = 0, flushing = 0;
  for (int i = 0; i < frames; ++i) {
    knot.rotate(diorama::axis::y, 2 * diorama::pi / frames);
    const diorama::Frame* frame = nullptr;
    rendering += time_once([&] { frame = &renderer.render(scene, camera, options).value()->frame(); }) / frames;
    painting += time_once([&] { paint(*frame); }) / frames;
    flushing += time_once(flush) / frames;
  }
  std::print("| {}x{} | {:.2f} ms | {:.2f} ms | {:.2f} ms | {:.0f}% |\n", options.size.width, options.size.height,
             rendering, painting, flushing, 100 * (rendering + painting) / (rendering + painting + flushing));
}

/// Calls `measure(options)` for each row of the table.
inline void for_each_size(const std::function<void(diorama::RenderOptions)>& measure) {
  std::print("| Cells | Rendering | The adapter | The toolkit's output | Diorama's share |\n");
  std::print("| --- | ---: | ---: | ---: | ---: |\n");
  for (const diorama::Size size : {diorama::Size{80, 24}, {200, 50}, {500, 140}})
    measure({.size = size, .mode = diorama::Mode::quadrant, .antialias = false});
}

}  // namespace bench
