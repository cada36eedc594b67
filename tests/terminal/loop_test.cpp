#include <diorama/diorama.hpp>
#include <thread>

#include "support/drawing.hpp"

namespace diorama::test {
namespace {

using testing::DoubleEq;
using testing::ElementsAre;

/// Draws no scene, and notes how it was asked to.
class FixtureRenderer final : public SceneRenderer {
 public:
  std::vector<RenderOptions> calls;
  std::function<void()> on_render = [] {};

  Result<Picture*> render(const Scene& /*scene*/, const Camera& /*camera*/, const RenderOptions& options) override {
    calls.push_back(options);
    on_render();
    return &picture_;
  }

 private:
  Picture picture_{Frame({3, 1})};
};

class Looping : public testing::Test {
 public:
  Scene scene;
  Node box = scene.add({.mesh = shapes::box()});
  Camera camera;
  FixtureRenderer renderer;
  MemoryTerminal terminal{{40, 12}};
  MemorySink sink;
  ManualClock clock;
  Loop loop{renderer, terminal, sink, clock};
  std::vector<double> times;

  /// Turns the box on each of so many ticks, and then rests.
  std::function<Motion(Tick)> turning(int ticks) {
    return [this, ticks](Tick tick) {
      if (tick.index >= ticks) return Motion::at_rest;
      times.push_back(tick.time);
      box.rotate(axis::y, 0.1);
      return Motion::moving;
    };
  }
};

TEST_F(Looping, ShowsTheSceneAsItIsOnEachTick) {
  Renderer real;
  must(Loop{real, terminal, sink, clock}.run(scene, camera, {}, {.tick = turning(99)}, {.fps = 4, .frames = 3}));
  EXPECT_THAT(times, ElementsAre(0, 0.25, 0.5));
  ASSERT_EQ(sink.frames.size(), 3);
  EXPECT_NE(sink.frames[0], sink.frames[1]);
  EXPECT_EQ(sink.frames[2], must(render_to_frame(scene, camera, {.size = {40, 12}})));
}

TEST_F(Looping, IsPacedByDeadlinesAndDoesNotCatchUp) {
  renderer.on_render = [&] { clock.advance(Seconds{renderer.calls.size() == 3 ? 1.0 : 0.1}); };
  must(loop.run(scene, camera, {}, {.tick = turning(5)}, {.fps = 4}));
  EXPECT_THAT(times, ElementsAre(0, 0.25, 0.5, DoubleEq(1.5), DoubleEq(1.75)));
}

TEST_F(Looping, SmoothsOnceAtRestAndThenDrawsNothing) {
  terminal.input.assign(30, KeyEvent{U'x'});
  must(loop.run(scene, camera, {}, {.tick = turning(3)}));
  std::vector<bool> smooth;
  smooth.reserve(renderer.calls.size());
  for (const RenderOptions& call : renderer.calls) smooth.push_back(call.antialias.value_or(true));
  EXPECT_THAT(smooth, ElementsAre(true, false, false, true));
}

TEST_F(Looping, FollowsTheTerminalsSizeAndDrawsTheOverlay) {
  const auto event = [&](const Event&) {
    terminal.resize({7, 5});
    return Response::none;
  };
  terminal.input = {KeyEvent{U'x'}};
  must(loop.run(scene, camera, {},
                {.event = event, .tick = turning(0), .overlay = [](Frame& frame) { frame.draw_text({}, "hi"); }}));
  EXPECT_EQ(renderer.calls.front().size, (Size{40, 12}));
  EXPECT_EQ(renderer.calls.back().size, (Size{7, 5}));
  EXPECT_EQ(sink.frames.back().to_string(), "hi ");
}

TEST_F(Looping, EndsOnQOrOnAStopFromAnotherThread) {
  terminal.input = {KeyEvent{U'x'}, KeyEvent{U'q'}, KeyEvent{U'y'}};
  must(loop.run(scene, camera));
  EXPECT_EQ(terminal.input.size(), 1);

  SteadyClock real;
  std::stop_source source;
  std::jthread stopper;
  terminal.input.clear();
  CallbackSink stopping([&](const Frame&) { stopper = std::jthread([&] { source.request_stop(); }); });
  must(Loop{renderer, terminal, stopping, real}.run(scene, camera, {}, {.tick = turning(99)}, {.fps = 0.01},
                                                    source.get_token()));
  EXPECT_EQ(times.size(), 1);
}

TEST_F(Looping, EachFailureHasItsKind) {
  EXPECT_THAT(loop.run(scene, camera, {}, {}, {.fps = 0}), Fails(ErrorKind::invalid_options, "frame rate"));
  EXPECT_THAT(loop.run(scene, camera, {.ramp = ""}), Fails(ErrorKind::invalid_options, "ramp"));
  EXPECT_THAT(loop.run(scene, camera, {}, {.tick = [](Tick) -> Motion { throw std::runtime_error("tick"); }}),
              Fails(ErrorKind::loop_failed, "tick"));
  EXPECT_THAT(loop.run(scene, camera, {}, {.tick = [](Tick) -> Motion { throw std::bad_alloc(); }}),
              Fails(ErrorKind::loop_failed, "out of memory"));
  CallbackSink refusing([](const Frame&) { throw std::runtime_error("full"); });
  EXPECT_THAT((Loop{renderer, terminal, refusing, clock}.run(scene, camera)), Fails(ErrorKind::sink_failed, "full"));
  MemoryTerminal ascii({9, 9}, {.unicode = false});
  EXPECT_THAT((Loop{renderer, ascii, sink, clock}.run(scene, camera, {.mode = Mode::half})),
              Fails(ErrorKind::unsupported_terminal, "half"));
  renderer.on_render = [] { throw std::runtime_error("broken"); };
  EXPECT_THAT(loop.run(scene, camera), Fails(ErrorKind::render_failed, "broken"));
  terminal.resize({0, 9});
  EXPECT_THAT(loop.run(scene, camera), Fails(ErrorKind::invalid_viewport, "0x9"));
}

TEST(MouseOrbit, ADragOfOneViewHeightIsHalfATurn) {
  using Action = MouseEvent::Action;
  const RenderOptions options{.size = {80, 20}};
  Camera camera;
  MouseOrbit mouse;
  mouse.handle({.action = Action::press, .cell = {10, 5}}, options, camera);
  mouse.handle({.action = Action::drag, .cell = {30, 5}}, options, camera);
  EXPECT_LT(glm::distance(camera.eye, {-5, 0, 0}), 1e-4);
  mouse.handle({.action = Action::drag, .button = MouseEvent::Button::right, .cell = {30, 15}}, options, camera);
  EXPECT_NEAR(camera.target.y, view_height(camera) / 2, 1e-4);
}

}  // namespace
}  // namespace diorama::test
