// Models that are large enough to be given detail levels, and to be put in order before they are measured.

#include <diorama/geometry/section.hpp>
#include <random>

#include "support.hpp"

namespace diorama::test {
namespace {

using Corners = std::array<Vec3, 3>;

constexpr int ring_segments = 400, ring_sides = 250;
constexpr double ring_volume = 2 * pi * pi * 3, ring_area = 4 * pi * pi * 3;

/// A tube of radius 1 round a circle of radius 3 about the z axis, as 200,000 triangles.
std::vector<Corners> ring_triangles() {
  const auto at = [](int segment, int side) {
    const float along = 2 * pi * static_cast<float>(segment % ring_segments) / ring_segments;
    const float round = 2 * pi * static_cast<float>(side % ring_sides) / ring_sides;
    return Vec3{Vec2{std::cos(along), std::sin(along)} * (3 + std::cos(round)), std::sin(round)};
  };
  std::vector<Corners> triangles;
  for (int i = 0; i < ring_segments; ++i) {
    for (int k = 0; k < ring_sides; ++k) {
      triangles.push_back({at(i, k), at(i + 1, k), at(i + 1, k + 1)});
      triangles.push_back({at(i, k), at(i + 1, k + 1), at(i, k + 1)});
    }
  }
  return triangles;
}

MeshData shuffled(std::vector<Corners> triangles) {
  std::ranges::shuffle(triangles, std::mt19937(1));
  MeshData data;
  for (const Corners& corners : triangles) data.positions.insert(data.positions.end(), corners.begin(), corners.end());
  return data;
}

TEST(AShuffledMesh, IsMeasuredAndCutHoweverItIsWound) {
  std::vector<Corners> triangles = ring_triangles();
  for (const bool is_clean : {true, false}) {
    for (std::size_t i = 0; !is_clean && i < triangles.size(); i += 7) std::swap(triangles[i][0], triangles[i][1]);
    const MeshData data = shuffled(triangles);
    const std::array placed{PlacedMesh{&data}};
    const Measures measures = measure(placed);
    EXPECT_NEAR(measures.area, ring_area, 0.02);
    EXPECT_NEAR(measures.volume.value_or(0), ring_volume, 0.02);
    EXPECT_NEAR(measure(Slicer(placed).caps({axis::z, 0})).area, pi * (4 * 4 - 2 * 2), 0.01);
  }
}

TEST(AShuffledMesh, HasItsFlawsFound) {
  std::vector<Corners> triangles = ring_triangles();
  const Corners missing = triangles.front();
  triangles.front() = triangles[triangles.size() / 2];
  const MeshData data = shuffled(triangles);
  const Flaws flaws = find_flaws(std::array{PlacedMesh{&data}});
  EXPECT_THAT(flaws.open, testing::AllOf(testing::SizeIs(6), testing::Each(testing::AnyOfArray(missing))));
  EXPECT_THAT(flaws.non_manifold, testing::AllOf(testing::SizeIs(6), testing::Each(testing::AnyOfArray(triangles[0]))));
}

TEST(AShuffledMesh, WithNoInsideHasNoVolume) {
  // Joining the last segment to the first in mirror image makes a Klein bottle.
  std::vector<Corners> triangles = ring_triangles();
  const auto mirror_image = [&](int side) { return triangles[2 * ((ring_sides - side) % ring_sides)][0]; };
  for (int k = 0; k < ring_sides; ++k) {
    Corners* const pair = &triangles[2 * ((ring_segments - 1) * ring_sides + k)];
    pair[0][1] = mirror_image(k);
    pair[0][2] = pair[1][1] = mirror_image(k + 1);
  }
  const MeshData data = shuffled(triangles);
  const Measures measures = measure(std::array{PlacedMesh{&data}});
  EXPECT_TRUE(measures.watertight());
  EXPECT_EQ(measures.volume, std::nullopt);
}

class LargeModel : public CommandTest {
 public:
  LargeModel() { write_stl("ring.stl", ring_triangles()); }

  void write_stl(const std::string& name, std::span<const Corners> triangles) const {
    std::string bytes(80, '\0');
    const auto put = [&](const auto& value) { bytes.append(reinterpret_cast<const char*>(&value), sizeof value); };
    put(static_cast<std::uint32_t>(triangles.size()));
    for (const Corners& corners : triangles) {
      put(Vec3{0});
      put(corners);
      put(std::uint16_t{0});
    }
    write(name, bytes);
  }
};

/// Until the program has no more work in the background.
bool wait_for_idle(Pty& pty) {
  return pty.wait_until([&] {
    const long ticks = pty.cpu_ticks();
    return pty.wait_for_quiet() && pty.cpu_ticks() == ticks;
  });
}

TEST_F(LargeModel, FramesAreRepeatableAndEndOnTheStill) {
  const std::string view = "diorama ring.stl --size 60x20 --mode sextant --color truecolor --spin 90 ";
  const std::string bytes = out(view + "--frames 5 --fps 4");
  EXPECT_EQ(out(view + "--frames 5 --fps 4"), bytes);
  EXPECT_EQ(out(view + "--frames 5 --fps 4 --threads 1"), bytes);
  Screen played({60, 21}), still({60, 21});
  played.feed_lines(bytes);
  still.feed_lines(out(view + "--time 1"));
  EXPECT_EQ(played.frame(), still.frame());

  // In this mode every cell is written exactly, so only the levels can make a difference.
  const std::string shaded = " --size 60x20 --mode shade --spin 90 --frames 5 --fps 4";
  EXPECT_EQ(out("diorama box.obj" + shaded), out("diorama box.obj --exact" + shaded));
  EXPECT_NE(out("diorama ring.stl" + shaded), out("diorama ring.stl --exact" + shaded));
}

TEST_F(LargeModel, LevelsChangeNothingThatTheToolsShow) {
  const auto screens_with = [&](const std::string& option) {
    write_stl("followed.stl", ring_triangles());
    Pty pty(session("diorama followed.stl box.obj --hide 1 --watch " + option));
    EXPECT_TRUE(pty.wait_for("200,012 triangles"));
    std::vector<Frame> screens;
    for (const std::string& keys : std::vector<std::string>{"p\rpr", "l", "x>", click({58, 21}), "pj p", "e"}) {
      pty.type(keys);
      EXPECT_TRUE(wait_for_idle(pty));
      screens.push_back(pty.screen.frame());
    }
    EXPECT_THAT(pty.screen.text(), testing::ContainsRegex("A surface [^,]+, [^,]+, 0.05 "));

    write_stl("followed.stl", std::span<const Corners>(ring_triangles()).subspan(1));
    EXPECT_TRUE(pty.wait_for("3 open edges"));
    pty.type("q");
    EXPECT_EQ(pty.wait_for_status(), 0);
    EXPECT_TRUE(pty.is_restored());
    return screens;
  };
  EXPECT_EQ(screens_with(""), screens_with("--exact"));
}

}  // namespace
}  // namespace diorama::test
