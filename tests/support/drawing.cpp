#include "support/drawing.hpp"

#include "base/dispatch.hpp"

namespace diorama {

void PrintTo(const Color& color, std::ostream* out) { *out << to_hex(color) << " at " << int{color.a}; }
void PrintTo(const Frame& frame, std::ostream* out) { *out << '\n' << frame.to_string(); }

namespace test {

std::vector<std::int64_t> OnEachTarget::targets() {
  std::vector<std::int64_t> found;
  for (int set = 0; set <= static_cast<int>(widest_instruction_set()); ++set) found.push_back(set);
  return found;
}

std::string OnEachTarget::name_of(const testing::TestParamInfo<std::int64_t>& target) {
  return instruction_set_names.at(target.param);
}

void OnEachTarget::SetUp() { chosen_instruction_set() = static_cast<InstructionSet>(GetParam()); }
void OnEachTarget::TearDown() { chosen_instruction_set() = widest_instruction_set(); }

Samples pixels(const Scene& scene, const Camera& camera, const RenderOptions& options, Size size) {
  Renderer renderer;
  return *must(renderer.render_pixels(scene, camera, options, size));
}

Scene scene_of(NodeData node) {
  Scene scene;
  scene.add(std::move(node));
  return scene;
}

int covered_count(const Samples& samples) {
  return static_cast<int>(std::ranges::count_if(samples.to_image().pixels, [](Color color) { return color.a != 0; }));
}

bool same(const Samples& a, const Samples& b) {
  for (int y = 0; y < a.size().height; ++y) {
    for (int x = 0; x < a.size().width; ++x) {
      if (a.at({x, y}) != b.at({x, y})) return false;
    }
  }
  return a.size() == b.size();
}

double srgb_of(double linear) {
  return 255 * (linear <= 0.0031308 ? 12.92 * linear : 1.055 * std::pow(std::min(linear, 1.0), 1 / 2.4) - 0.055);
}

}  // namespace test
}  // namespace diorama
