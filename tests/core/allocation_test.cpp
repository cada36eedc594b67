#include <atomic>
#include <cstdlib>
#include <diorama/diorama.hpp>

#include "support/drawing.hpp"

namespace {

std::atomic<std::size_t> allocations = 0;

void* allocate(std::size_t bytes, std::size_t alignment) {
  ++allocations;
  void* memory = nullptr;
  if (posix_memalign(&memory, std::max(alignment, sizeof(std::max_align_t)), bytes) != 0) throw std::bad_alloc();
  return memory;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
void* operator new(std::size_t bytes) { return allocate(bytes, 1); }
void* operator new(std::size_t bytes, std::align_val_t alignment) {
  return allocate(bytes, static_cast<std::size_t>(alignment));
}
void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept { return std::malloc(bytes); }
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*bytes*/) noexcept { std::free(memory); }
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*bytes*/, std::align_val_t /*alignment*/) noexcept {
  std::free(memory);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

namespace diorama::test {
namespace {

/// Encodes and diffs each picture, and keeps nothing.
class Discarding final : public Sink {
 public:
  std::size_t bytes = 0;

  Result<> show(Picture& picture) override {
    bytes += writer_.update(picture.frame(), ColorDepth::truecolor).size();
    return {};
  }

 private:
  CellWriter writer_;
};

TEST(Allocation, ASteadyFrameOfALoopAllocatesNothing) {
  MeshData data = shapes::torus_knot().data();
  data.skin.assign(data.positions.size(), {{}, {1, 0, 0, 0}});
  data.morph_targets = {{data.normals}};
  const Mesh ball = shapes::sphere({0.5F});
  Scene scene;
  Node joint = scene.add({.light = PointLight{.position = Vec3{3}}});
  const Surface look{.map = {must(Texture::create({2, 2, Array<Color>(4, 0xff0000)}))}, .alpha = Alpha::mask};
  const Node knot = scene.add({.mesh = Mesh(data), .look = look, .skin = {{joint.id()}}});
  Node balls = joint.add({.mesh = ball, .look = {.opacity = 0.5F}, .instances = std::vector<Instance>(3)});
  const Clip clip{"", {{knot.id(), Property::morph_weights, Interpolation::linear, {0, 1}, {0.1F, 0.2F}}}};

  std::size_t warm = 0;
  const auto tick = [&](Tick now) {
    joint.rotate(axis::y, 0.3);
    clip.apply_looped(scene, now.time);
    balls.set_vertices(ball.data().positions);
    if (now.index == 3) warm = allocations;
    return Motion::moving;
  };
  Renderer renderer;
  MemoryTerminal terminal({100, 40});
  Discarding sink;
  ManualClock clock;
  const auto done =
      Loop{renderer, terminal, sink, clock}.run(scene, {}, {.wireframe = true}, {.tick = tick}, {.frames = 25});
  EXPECT_EQ(allocations.load(), warm);
  EXPECT_TRUE(done);
  EXPECT_GT(sink.bytes, 10'000);
}

TEST(Allocation, ASteadyFrameOfTextAllocatesNothing) {
  const RenderOptions options;
  const Text text = "Text 漢字 🇯🇵";
  Scene scene;
  Timeline timeline;
  for (const CharacterLook& look :
       std::vector<CharacterLook>{Shaded{}, Wireframe{}, Textured{.text = text, .back = Back::dim}}) {
    const Node body = scene.add({.mesh = shapes::box(Vec3{20}),
                                 .lettering = {{look}},
                                 .characters = characters_of(text),
                                 .position = axis::x * (25.0F * look.index() - 40)});
    timeline.of(body).spin(axis::y, 1, {40}).together().attach(1, {40});
  }
  Renderer renderer;
  Discarding sink;
  std::size_t warm = 0;
  for (int frame = 0; frame < 80; ++frame) {
    if (frame == 40) warm = allocations;
    timeline.seek(frame % 40);
    must(sink.show(*must(renderer.render(scene, text_camera(options), options))));
  }
  EXPECT_EQ(allocations.load(), warm);
  EXPECT_GT(sink.bytes, 10'000);
}

}  // namespace
}  // namespace diorama::test
