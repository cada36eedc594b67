// Times the effects, and prints rows of a Markdown table. usage: bench_effects PATH-TO-DIORAMA

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <diorama/diorama.hpp>
#include <filesystem>
#include <format>
#include <fstream>
#include <print>

#include "../frames/timing.hpp"
#include "effects/effects.hpp"

namespace {

using namespace diorama;

constexpr std::string_view words =
    "The quick brown fox jumps over the lazy dog.\n"
    "Pack my box with five dozen liquor jugs.\n"
    "How vexingly quick daft zebras jump!\n"
    "Sphinx of black quartz, judge my vow.\n";

const RenderOptions canvas{
    .size = {80, 24}, .mode = Mode::sextant, .colors = ColorDepth::truecolor, .antialias = false};

struct Figures {
  double milliseconds, bytes;
};

/// The mean over `count` frames of the whole way from a time to a terminal's bytes: the median of several runs.
Figures time_frames(const Scene& scene, const Camera& camera, int count, const std::function<void(int)>& set_frame) {
  Renderer renderer;
  CellWriter writer;
  std::array<double, 9> runs{};
  std::size_t bytes = 0;
  for (double& run : runs) {
    bytes = 0;
    run = bench::time_once([&] {
      for (int i = 0; i < count; ++i) {
        set_frame(i);
        bytes += writer.update(renderer.render(scene, camera, canvas).value()->frame(), *canvas.colors).size();
      }
    });
  }
  std::ranges::sort(runs);
  return {runs[runs.size() / 2] / count, static_cast<double>(bytes) / count};
}

void print_row(std::string_view name, Figures figures, std::string_view baseline, double target) {
  std::print("| {} | {:.3f} | {:.0f} | {} | under {}: {} |\n", name, figures.milliseconds, figures.bytes, baseline,
             target, figures.milliseconds < target ? "met" : "missed");
}

void time_effects() {
  constexpr double fps = 60;
  for (const app::Effect& effect : app::all_effects) {
    app::Show show(words, canvas, {});
    effect.build(show);
    const auto count = static_cast<int>(show.timeline.duration() * fps);
    print_row(effect.name, time_frames(show.scene, show.camera, count, [&](int i) { show.seek(i / fps); }), "3 to 12",
              0.1);
  }
}

void time_characters(int count, std::string_view name, std::string_view baseline, double target) {
  std::vector<Character> characters = characters_of(Text(words).running({2 * count, 1}));
  characters.resize(count);
  attach_to_surface(characters, shapes::sphere({.radius = 22}));
  Scene scene;
  Node ball = scene.add();
  ball.edit([&](NodeData& data) { data.characters = characters; });
  print_row(name, time_frames(scene, text_camera(canvas), 120, [&](int) { ball.rotate(axis::y, 0.02); }), baseline,
            target);
}

/// From the start of the process to its end, through a shell on both sides.
void time_first_frame(const std::string& command) {
  const auto directory = std::filesystem::temp_directory_path() / std::format("diorama-bench-{}", getpid());
  std::filesystem::create_directory(directory);
  std::ofstream(directory / "words.txt") << words;
  std::ofstream cube(directory / "cube.vert");
  for (const auto& triangle : extract_triangles(shapes::box().data())) {
    for (const Vec3& corner : triangle) cube << std::format("{} {} {} ", corner.x, corner.y, corner.z);
    cube << std::endl;  // NOLINT(performance-avoid-endl): the command reads the file while it is open.
  }
  const auto still = [&](std::string_view arguments, const char* file) {
    const std::string line =
        std::format("exec '{}' {} '{}' --color truecolor >/dev/null", command, arguments, (directory / file).string());
    return [line](int) {
      if (std::system(line.c_str()) != 0) throw std::runtime_error("failed: " + line);
    };
  };
  const auto [globe, model] = bench::race(still("effect globe --input", "words.txt"), still("view", "cube.vert"));
  std::filesystem::remove_all(directory);
  std::print("| first frame of globe, whole process | {:.2f} | | | as a cube's still, {:.2f}: {:.2f} times |\n", globe,
             model, globe / model);
}

}  // namespace

int main(int argc, char** argv) {
  std::print("| 80x24, to a terminal's bytes | ms a frame | bytes a frame | TTE's published ms | target ms |\n");
  std::print("| --- | ---: | ---: | ---: | --- |\n");
  time_effects();
  time_characters(10'000, "10,000 characters", "29", 0.3);
  time_characters(100'000, "100,000 characters", "", 3);
  if (argc > 1) time_first_frame(argv[1]);
}
