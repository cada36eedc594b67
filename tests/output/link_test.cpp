#include "terminal/link.hpp"

#include <diorama/diorama.hpp>

#include "output/decoders.hpp"
#include "support/drawing.hpp"

namespace diorama::test {
namespace {

TEST(Link, FindsTheSpeedBehindALongRoundTrip) {
  constexpr double speed = 250'000, round_trip = 0.2;
  Link link;
  link.sent(0, Seconds{0});
  link.acknowledged(1, Seconds{round_trip});
  EXPECT_FALSE(link.bytes_per_second());
  for (int pair = 1; pair < 5; ++pair) {
    link.sent(10'000, Seconds(pair));
    link.sent(20'000, Seconds(pair));
    link.acknowledged(1, Seconds{pair + round_trip + 10'000 / speed});
    link.acknowledged(1, Seconds{pair + round_trip + 30'000 / speed});
  }
  EXPECT_NEAR(link.bytes_per_second().value_or(0), speed, 1);
  EXPECT_EQ(link.frames_in_flight(), 4);
}

class SlowTerminal final : public Terminal {
 public:
  std::vector<std::string> frames;

  explicit SlowTerminal(double speed) : speed_(speed) {}
  Size size() const override { return {100, 30}; }
  Capabilities capabilities() const override { return {.graphics = {.kitty = true}}; }
  std::optional<double> bytes_per_second() const override { return speed_; }

  Result<> write(std::string_view bytes) override {
    frames.emplace_back(bytes);
    return {};
  }
  Result<> wait(std::optional<Seconds> timeout, const std::stop_token& /*stop*/, std::vector<Event>& events) override {
    if (!timeout) events.emplace_back(Closed{});
    return {};
  }

 private:
  double speed_;
};

constexpr int moving_frames = 20;

/// What is sent of a knot that turns and then rests.
std::vector<std::string> frames_at(double speed, Mode mode) {
  Scene scene;
  Node knot = scene.add({.mesh = shapes::torus_knot()});
  SlowTerminal terminal(speed);
  TerminalSink sink(terminal);
  Renderer renderer;
  ManualClock clock;
  const auto tick = [&](Tick now) {
    if (now.index >= moving_frames) return Motion::at_rest;
    knot.rotate(axis::y, 0.02);
    return Motion::moving;
  };
  must(Loop{renderer, terminal, sink, clock}.run(scene, {}, {.mode = mode}, {.tick = tick}));
  return terminal.frames;
}

TEST(Link, ASlowOneGetsCheaperCellsAndTheExactOnesInSlices) {
  const auto fast = frames_at(1e9, Mode::sextant), slow = frames_at(50'000, Mode::sextant);
  EXPECT_LT(slow.at(moving_frames - 1).size(), fast.at(moving_frames - 1).size() * 0.7);
  EXPECT_EQ(fast.size(), moving_frames + 1);
  EXPECT_GT(slow.size(), moving_frames + 2);
  for (std::size_t i = moving_frames; i < slow.size(); ++i) EXPECT_LT(slow[i].size(), 4096 + 100 * 45);
}

TEST(Link, ASlowOneGetsFewerPixelsInMotionAndAllAtRest) {
  const auto fast = frames_at(1e9, Mode::kitty), slow = frames_at(100'000, Mode::kitty);
  const auto cell_width = [](const std::string& frame) {
    auto keys = from_kitty(frame).keys;
    return std::stoi(keys["s"]) / std::stoi(keys["c"]);
  };
  EXPECT_EQ(cell_width(fast.at(moving_frames - 1)), 10);
  EXPECT_LE(cell_width(slow.at(moving_frames - 1)), 5);
  EXPECT_LT(slow.at(moving_frames - 1).size(), fast.at(moving_frames - 1).size() / 4);
  EXPECT_EQ(slow.back(), fast.back());
}

}  // namespace
}  // namespace diorama::test
