#include <unistd.h>

#include <diorama/runtime/loop.hpp>
#include <diorama/terminal/probe.hpp>

#include "base/try.hpp"
#include "runtime/caught.hpp"

namespace diorama {

Result<> run(const Scene& scene, const Camera& camera, const std::function<void(Tick)>& update,
             const RenderOptions& options, const std::stop_token& stop) {
  const auto tick = [&](Tick now) {
    if (update) update(now);
    return update ? Motion::moving : Motion::at_rest;
  };
  if (isatty(STDOUT_FILENO) == 0) {
    return caught(ErrorKind::loop_failed, [&] {
      tick({});
      RenderOptions still = options;
      still.colors = options.colors.value_or(ColorDepth::none);
      Renderer renderer;
      return renderer.render(scene, camera, still).and_then([](Picture* picture) {
        return print(stdout, to_still(*picture, {}));
      });
    });
  }
  const Probe probe = probe_terminal();
  RenderOptions best = options;
  const auto follow_options = [&](Tick now) {
    const Motion motion = tick(now);
    best = options;
    best.mode = prefer_pixels(probe.capabilities, scene, options);
    return motion;
  };
  const auto terminal = open_terminal({.capabilities = probe.capabilities, .typed = probe.typed});
  DIORAMA_TRY(terminal);
  Renderer renderer;
  TerminalSink sink(**terminal);
  SteadyClock clock;
  return Loop{renderer, **terminal, sink, clock}.run(scene, camera, best, {.tick = follow_options}, {}, stop);
}

}  // namespace diorama
