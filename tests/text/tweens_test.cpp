#include "text/canvas.hpp"

namespace diorama::test {
namespace {

auto is_near(Vec3 point) {
  return testing::Truly([point](Vec3 other) { return glm::distance(other, point) < 1e-3F; });
}

TEST(Easing, MatchesPennersEquations) {
  struct Known {
    Easing::Curve curve;
    double in, out, in_out;  ///< At a quarter of the time.
  };
  for (const auto& [curve, in, out, in_out] : std::vector<Known>{{ease::linear, 0.25, 0.25, 0.25},
                                                                 {ease::sine, 0.076120, 0.382683, 0.146447},
                                                                 {ease::quad, 0.0625, 0.4375, 0.125},
                                                                 {ease::cubic, 0.015625, 0.578125, 0.0625},
                                                                 {ease::quart, 0.003906, 0.683594, 0.03125},
                                                                 {ease::quint, 0.000977, 0.762695, 0.015625},
                                                                 {ease::expo, 0.005524, 0.823223, 0.015625},
                                                                 {ease::circ, 0.031754, 0.661438, 0.066987},
                                                                 {ease::back, -0.064137, 0.817410, -0.099682},
                                                                 {ease::elastic, -0.005524, 0.911612, 0.011969},
                                                                 {ease::bounce, 0.027344, 0.472656, 0.117188}}) {
    EXPECT_NEAR(ease::in(curve)(0.25F), in, 1e-5);
    EXPECT_NEAR(ease::out(curve)(0.25F), out, 1e-5);
    EXPECT_NEAR(ease::in_out(curve)(0.25F), in_out, 1e-5);
    EXPECT_NEAR(ease::in_out(curve)(0.75F), 1 - in_out, 1e-5);
    EXPECT_EQ(ease::out(curve)(-1), 0);
    EXPECT_EQ(ease::in(curve)(1), 1);
  }
  // With x at thirds, time is the curve's parameter; these y make it t cubed.
  EXPECT_NEAR(ease::cubic_bezier(1 / 3.0F, 0, 2 / 3.0F, 0)(0.5F), 0.125, 1e-5);
}

TEST(Timeline, QueuesHoldsAndRunsTogether) {
  Scene scene;
  const Node first = scene.add(), second = scene.add();
  Timeline timeline;
  timeline.of(first).move_to({4, 0, 0}, {2}).hold(1);
  timeline.of(first).move_to({4, 8, 0}, {2, ease::in(ease::quad)}).together().scale_to(Vec3{3}, {1});
  timeline.of(second).spin(axis::y, 0.5F, {2}).turn_to(turn(90, axis::y), {1});
  EXPECT_EQ(timeline.duration(), 5);

  timeline.advance(1);
  EXPECT_THAT(first.get()->position, is_near(Vec3{2, 0, 0}));
  EXPECT_THAT(second.get()->rotation * axis::z, is_near(axis::x));
  timeline.advance(1.5);
  EXPECT_THAT(first.get()->position, is_near(Vec3{4, 0, 0}));
  EXPECT_THAT(second.get()->rotation * axis::z, is_near(glm::normalize(Vec3{1, 0, -1})));
  timeline.advance(1.5);
  EXPECT_THAT(first.get()->position, is_near(Vec3{4, 2, 0}));
  EXPECT_THAT(first.get()->scale, is_near(Vec3{3}));
  EXPECT_TRUE(timeline.moving());
  timeline.advance(1);
  EXPECT_FALSE(timeline.moving());

  const std::uint64_t revision = scene.revision();
  timeline.advance(1);
  EXPECT_EQ(scene.revision(), revision);
}

RC_GTEST_PROP(Timeline, MomentDoesNotDependOnTheWayThere,
              (const std::vector<std::uint8_t>& detours, std::uint8_t end)) {
  const auto pose_after = [&](const std::vector<std::uint8_t>& stops) {
    Scene scene;
    const Node node = scene.add();
    Timeline timeline;
    timeline.of(node).spin(axis::x, 0.7F, {100}).together().spin(axis::y, 1.3F, {150}).move_to(Vec3{5}, {50});
    for (const int stop : stops) timeline.seek(stop);
    timeline.seek(end);
    return node.get()->parent_from_node();
  };
  RC_ASSERT(pose_after(detours) == pose_after({}));
}

TEST(Timeline, CallsBackOnceAndTakesNewTweensFromThere) {
  Scene scene;
  Node node = scene.add();
  Timeline timeline;
  int calls = 0;
  timeline.of(node).move_to({1, 0, 0}, {1}).then([&] {
    ++calls;
    timeline.of(node).move_to({3, 0, 0}, {1});
  });
  timeline.advance(0.5);
  EXPECT_EQ(calls, 0);
  timeline.advance(0.5);
  timeline.advance(0.5);
  EXPECT_EQ(calls, 1);
  EXPECT_THAT(node.get()->position, is_near(Vec3{2, 0, 0}));
  node.remove();
  timeline.advance(1);
  EXPECT_FALSE(timeline.moving());
}

/// Where a point lands, from the middle of the view, once the text camera has made a move.
Vec3 seen_after(const CameraMove& move, Vec3 point) {
  Canvas canvas({81, 25});
  canvas.camera = text_camera(canvas.options);
  canvas.scene.add({.characters = {{.position = point}}});
  Timeline timeline;
  timeline.of(canvas.camera).move(move, {1});
  timeline.seek(0.3);
  timeline.seek(1);
  canvas.frame();
  const Landing landing = canvas.renderer.landings()[0];
  return {(landing.cell - Vec2{40, 12}) * Vec2{1, -2}, landing.depth};
}

TEST(TextCamera, UnitIsAColumnAndMovesAreThoseOfAFilmCamera) {
  using namespace moves;
  const float slant = 120 * std::tan(glm::radians(5.0F)), depth = 120 * std::cos(glm::radians(5.0F));
  EXPECT_THAT(seen_after(Dolly{0}, {10, 4, 0}), is_near(Vec3{10, 4, 120}));
  EXPECT_THAT(seen_after(Dolly{60}, {10, 4, 0}), is_near(Vec3{20, 8, 60}));
  EXPECT_THAT(seen_after(Dolly{150}, {10, 4, -150}), is_near(Vec3{10, 4, 120}));
  EXPECT_THAT(seen_after(Zoom{2}, {10, 4, 0}), is_near(Vec3{20, 8, 120}));
  EXPECT_THAT(seen_after(Truck{3}, {10, 4, 0}), is_near(Vec3{7, 4, 120}));
  EXPECT_THAT(seen_after(Pedestal{3}, {10, 4, 0}), is_near(Vec3{10, 1, 120}));
  EXPECT_THAT(seen_after(Pan{5}, Vec3{0}), is_near(Vec3{-slant, 0, depth}));
  EXPECT_THAT(seen_after(Tilt{5}, Vec3{0}), is_near(Vec3{0, -slant, depth}));
  EXPECT_THAT(seen_after(Roll{90}, {10, 0, 0}), is_near(Vec3{0, 10, 120}));
  EXPECT_THAT(seen_after(LookAt{{50, 0, 0}}, {50, 0, 0}), is_near(Vec3{0, 0, 130}));
  EXPECT_THAT(seen_after(Orbit{90}, {0, 4, -10}), is_near(Vec3{10, 4, 120}));
}

}  // namespace
}  // namespace diorama::test
