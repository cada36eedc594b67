// Times `info` beside assimp's parsing alone, and sections and picks beside a plain frame. Prints Markdown tables.

#include <unistd.h>

#include <algorithm>
#include <diorama/geometry/section.hpp>
#include <diorama/scene/measures.hpp>
#include <format>
#include <fstream>
#include <print>
#include <random>

#include "../frames/scenes.hpp"
#include "../frames/timing.hpp"
#include "../loading/inputs.hpp"

namespace {

using namespace diorama;
using Path = std::filesystem::path;

/// What a line of sh prints.
std::string output_of(const std::string& line) {
  std::FILE* const pipe = popen(line.c_str(), "r");
  std::string text(1 << 12, '\0');
  text.resize(std::fread(text.data(), 1, text.size(), pipe));
  if (pclose(pipe) != 0) throw std::runtime_error(line + " failed");
  return text;
}

void shuffle_facets(const Path& stl) {
  constexpr int header_size = 84;
  std::vector<std::array<char, 50>> facets((std::filesystem::file_size(stl) - header_size) / 50);
  std::fstream file(stl, std::ios::binary | std::ios::in | std::ios::out);
  const auto size = static_cast<std::streamsize>(facets.size() * 50);
  file.seekg(header_size).read(reinterpret_cast<char*>(facets.data()), size);
  std::ranges::shuffle(facets, std::mt19937(1));
  file.seekp(header_size).write(reinterpret_cast<const char*>(facets.data()), size);
}

void time_info(const char* command, std::string_view label, const Path& stl) {
  std::array<double, 7> ours{}, theirs{};
  for (std::size_t i = 0; i < ours.size(); ++i) {
    ours.at(i) = ::bench::time_once([&] {
      if (output_of(std::format("'{}' info '{}'", command, stl.string())).find("Watertight  yes") == std::string::npos)
        throw std::runtime_error("the knot was not found to be watertight");
    });
    theirs.at(i) = std::stod(output_of(std::format("'{}' '{}'", ASSIMP_PARSE, stl.string())));
  }
  std::ranges::sort(ours);
  std::ranges::sort(theirs);
  const double our = ours[3], their = theirs[3];
  std::print("| {} | {:.0f} ms | {:.0f} ms | {:.1f}x | 1x{} |\n", label, our, their, their / our,
             their > our ? "" : " (missed)");
}

void time_tools(int triangles) {
  ::bench::Stage stage;
  stage.root.add({.mesh = ::bench::knot(triangles)});
  Slicer slicer{PlacedMeshes(stage.scene)};
  Node caps = stage.root.add({.sectioned = false});
  Renderer renderer, picker;
  const RenderOptions plain{.size = {200, 50}, .mode = Mode::octant, .antialias = false, .exact = true};
  RenderOptions sectioned = plain;

  const auto frame = [&](int degrees, const RenderOptions& options) {
    const float angle = glm::radians(static_cast<float>(degrees));
    stage.camera.eye = Vec3{std::sin(angle), 0, std::cos(angle)} * 4.0F;
    caps.set_visible(options.section.has_value());
    renderer.render(stage.scene, stage.camera, options).value()->frame();
  };
  const auto cut_at = [&](float height) {
    sectioned.section = {axis::y, height};
    caps.set_mesh(slicer.caps(*sectioned.section));
  };
  const auto row = [&](std::string_view label, const ::bench::Work& work) {
    const auto [with, without] = ::bench::race(work, [&](int i) { frame(i, plain); });
    const double added = with / without - 1;
    std::print("| {} | {} | {:.2f} ms | {:.2f} ms | {:+.2f} | 0.5{} |\n", triangles, label, without, with, added,
               added < 0.5 ? "" : " (missed)");
  };

  cut_at(0.4F);
  row("a capped section", [&](int i) { frame(i, sectioned); });
  row("a section that moves in every frame", [&](int i) {
    cut_at(static_cast<float>(i - 180) / 150);
    frame(i, sectioned);
  });
  row("a pick, and its vertices", [&](int i) {
    frame(i, plain);
    const auto fragment = picker.pick(stage.scene, stage.camera, plain, {80 + i / 9, 15 + i % 20}).value();
    if (fragment) vertices_of(stage.scene, *fragment);
  });
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) throw std::runtime_error("usage: bench_inspect PATH_OF_DIORAMA");
  const Path stl = std::filesystem::temp_directory_path() / std::format("diorama-bench-{}.stl", getpid());
  std::print("| A million triangles | `diorama info` | assimp, parsing alone | Ratio | Target |\n");
  std::print("| --- | --- | --- | --- | --- |\n");
  diorama::bench::write_binary_stl(stl);
  time_info(argv[1], "binary STL", stl);
  shuffle_facets(stl);
  time_info(argv[1], "binary STL, shuffled", stl);
  diorama::bench::write_text_stl(stl);
  time_info(argv[1], "ASCII STL", stl);
  std::filesystem::remove(stl);

  std::print("\n| Triangles | Added to a frame of 200x50 | Without | With | Frames added | Target |\n");
  std::print("| --- | --- | --- | --- | --- | --- |\n");
  for (const int triangles : {1'920, 72'000, 1'000'000}) time_tools(triangles);
} catch (const std::exception& error) {
  std::print(stderr, "bench_inspect: {}\n", error.what());
  return 1;
}
