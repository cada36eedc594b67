// The benchmark's scenes, drawn from C++. Each line of input gets the median time of some frames, in milliseconds.
// usage: bench_peer faces|wire SEGMENTS SIDES FRAMES

#include <algorithm>
#include <chrono>
#include <diorama/core.hpp>
#include <iostream>

int main(int argc, char** argv) {
  using namespace diorama;
  if (argc != 5) return 2;
  Scene scene;
  Node knot = scene.add({.mesh = shapes::torus_knot(
                             {.radius = 1, .tube = 0.3F, .segments = std::stoi(argv[2]), .sides = std::stoi(argv[3])}),
                         .look = {.sides = Sides::front}});
  const Camera camera{.eye = {0, 0, 4}, .lens = Perspective{60}, .near = 0.1F, .far = 100};
  RenderOptions options = RenderOptions::ink_three();
  options.size = {200, 50};
  options.mode = Mode::braille;
  options.faces = std::string_view(argv[1]) == "faces";

  // render_to_string would make a renderer for each frame. Keeping one is faster, and is what the package does.
  Renderer renderer;
  std::vector<double> times(std::stoi(argv[4]));
  for (std::string line; std::getline(std::cin, line);) {
    for (double& time : times) {
      knot.rotate(axis::y, 2 * pi / static_cast<double>(times.size()));
      const auto start = std::chrono::steady_clock::now();
      const auto picture = renderer.render(scene, camera, options);
      if (!picture || (*picture)->frame().to_string().empty()) return 1;
      time = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    }
    std::ranges::sort(times);
    std::cout << times[times.size() / 2] << '\n' << std::flush;
  }
}
