#pragma once

#include <diorama/render/renderer.hpp>
#include <diorama/runtime/clock.hpp>
#include <diorama/runtime/sink.hpp>

namespace diorama {

struct Tick {
  double time = 0;   ///< Seconds since the loop began.
  double delta = 0;  ///< Seconds since the last tick; 0 after a rest.
  std::int64_t index = 0;
};

enum class Response {
  none,    ///< Changes to the scene, the camera or the options are still noticed.
  redraw,  ///< The overlay has changed.
  quit,
};

enum class Motion {
  moving,
  at_rest,
  watching,  ///< At rest, but to be ticked again in a tenth of a second, for news from elsewhere.
  noticed,   ///< The same, and such news has changed the overlay.
};

/// A program's part in a loop. Each is optional, and may change the scene, the camera and the render options.
struct Hooks {
  /// Told the terminal's size before the first tick, and whenever it changes. Unset: pictures fill the terminal.
  std::function<void(Size)> resize{};
  /// Keys and the mouse. Unset: q and Escape quit.
  std::function<Response(const Event&)> event{};
  /// Called before each frame. Once it is at rest, the loop sleeps until the next event.
  std::function<Motion(Tick)> tick{};
  /// Writes on top of each frame.
  std::function<void(Frame&)> overlay{};
};

struct Pace {
  double fps = 60;  ///< From 0.01 to 1000. Frames that the terminal is too slow for are dropped.
  /// If set, the loop shows exactly this many frames, a tick of exactly 1 / fps apart, and ends.
  std::optional<std::int64_t> frames{};
};

/// Fails with `invalid_options`. A loop makes the same check.
Result<> validate(const Pace& pace);

/// Ticks, renders and shows. It renders only when the scene, the camera or the options have changed; unless the options
/// say otherwise, without anti-aliasing in motion, and once more with it when motion stops.
struct Loop {
  SceneRenderer& renderer;
  Terminal& terminal;
  Sink& sink;
  Clock& clock;

  /// Runs until a stop is requested, a hook quits, the terminal closes or something fails.
  /// An exception from a hook, the renderer or the sink comes back as an Error.
  Result<> run(const Scene& scene, const Camera& camera, const RenderOptions& options = {}, const Hooks& hooks = {},
               const Pace& pace = {}, const std::stop_token& stop = {}) const;
};

/// Fills in what `options` leave to the terminal. Fails with `unsupported_terminal` if they ask for more than it has.
Result<> fit_to(const Capabilities& capabilities, RenderOptions& options);

/// The options' mode; but for `automatic`, the terminal's pixels, unless the scene has looks made of characters or few
/// colours were asked for.
Mode prefer_pixels(const Capabilities& capabilities, const Scene& scene, const RenderOptions& options);

/// Shows a scene in the whole terminal, in the best mode that a probe finds, until q or Escape, calling `update` before
/// each frame. If standard output is not a terminal, it prints the first frame there and returns.
Result<> run(const Scene& scene, const Camera& camera, const std::function<void(Tick)>& update = {},
             const RenderOptions& options = {}, const std::stop_token& stop = {});

}  // namespace diorama
