// Times frames beside llvmpipe, and prints Markdown rows.
// usage: bench_frames COMMAND [--only TEXT] [MODEL...]

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <format>
#include <fstream>
#include <print>

#include "arguments.hpp"
#include "llvmpipe.hpp"
#include "timing.hpp"

namespace bench {
namespace {

using namespace diorama;

constexpr Size terminal{400, 200};
constexpr Size screen{1920, 1080};

void print_row(const std::string& name, double peer, double ours, const std::string& target) {
  std::print("| {} | {:.2f} ms | {:.3f} ms | {:.1f}x | {} |\n", name, peer, ours, peer / ours, target);
  std::fflush(stdout);
}

Work drawing(Stage& stage, Renderer& renderer, const RenderOptions& options, Size size) {
  return [&, size](int frame) {
    stage.pose(frame);
    renderer.render_pixels(stage.scene, stage.camera, options, size).value();
  };
}

Work drawing(Stage& stage, Llvmpipe& peer) {
  return [&](int frame) {
    stage.pose(frame);
    peer.draw();
  };
}

/// Scene to shaded samples. The two must cover the same samples, or they did not do the same work.
void compare_samples(const std::string& name, Stage stage, Size size, const std::string& target) {
  const RenderOptions options{.lighting = stage.lights, .antialias = false};
  Renderer renderer;
  Llvmpipe peer(stage, size);
  const auto [theirs, ours] = race(drawing(stage, peer), drawing(stage, renderer, options, size));

  peer.draw();
  const auto colors = renderer.render_pixels(stage.scene, stage.camera, options, size).value()->colors();
  const auto covered = static_cast<double>(std::ranges::count_if(colors, [](Color color) { return color.a != 0; }));
  if (std::abs(covered / static_cast<double>(peer.covered()) - 1) > 0.002) {
    throw std::runtime_error(
        std::format("{}: {} samples covered, but the peer covers {}", name, covered, peer.covered()));
  }
  print_row(name, theirs, ours, target);
}

void write_ply(const MeshData& mesh, const std::filesystem::path& path) {
  std::ofstream file(path, std::ios::binary);
  file << std::format(
      "ply\nformat binary_little_endian 1.0\nelement vertex {}\nproperty float x\nproperty float y\nproperty float z\n"
      "element face {}\nproperty list uchar uint vertex_indices\nend_header\n",
      mesh.positions.size(), mesh.primitive_count());
  file.write(reinterpret_cast<const char*>(mesh.positions.data()), std::ssize(mesh.positions) * 12);
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3)
    file.put(3).write(reinterpret_cast<const char*>(&mesh.indices[i]), 12);
}

/// The real command with its own lights and both sides of each face: a full turn, less a run of one frame.
void compare_command(const std::string& name, const std::string& command, const Mesh& mesh, const std::string& target) {
  const auto path = std::filesystem::temp_directory_path() / std::format("diorama-bench-{}.ply", getpid());
  write_ply(mesh.data(), path);
  const auto running = [&](int frames) {
    const std::string line = std::format(
        "'{}' '{}' --frames {} --spin 60 --size 200x50 --mode octant --color truecolor --exact --antialias off "
        "--eye 0,0,4 --target 0,0,0 --up y --fov 60 >/dev/null",
        command, path.string(), frames);
    return [line](int /*frame*/) {
      if (std::system(line.c_str()) != 0) throw std::runtime_error("failed: " + line);
    };
  };
  constexpr int frames = 720;
  const auto [many, one] = race(running(frames + 1), running(1));
  std::filesystem::remove(path);
  Stage stage = plain(mesh);
  Llvmpipe peer(stage, terminal);
  print_row(name, race(drawing(stage, peer), drawing(stage, peer))[0], (many - one) / frames, target);
}

void compare_wire(const std::string& name, const WireStyle& style) {
  Stage stage = plain(knot(72'000));
  const RenderOptions faces{.lighting = stage.lights, .antialias = false};
  const RenderOptions wire{.faces = false, .wire = style, .antialias = false};
  Renderer renderer;
  const auto [filled, wired] =
      race(drawing(stage, renderer, faces, terminal), drawing(stage, renderer, wire, terminal));
  print_row(name, filled, wired, "0.5x");
}

void run(const std::string& command, const std::string& only, const std::vector<std::string>& models) {
  std::print("| Work | Peer | Diorama | Ratio | Target |\n| --- | ---: | ---: | ---: | ---: |\n");
  const auto row = [&](const std::string& name, const auto& compare) {
    if (name.contains(only)) compare(name);
  };
  const auto samples = [&](const std::string& what, const auto& make, Size size, const std::string& target) {
    row(std::format("{}x{}, {}", size.width, size.height, what),
        [&](auto& name) { compare_samples(name, make(), size, target); });
  };
  const auto mesh_rows = [&](const std::string& what, const auto& mesh, const std::array<std::string, 3>& targets) {
    samples(what, [&] { return plain(mesh()); }, terminal, targets[0]);
    samples(what, [&] { return plain(mesh()); }, screen, targets[1]);
    row("command's frame, " + what, [&](auto& name) { compare_command(name, command, mesh(), targets[2]); });
  };
  mesh_rows("1,920 triangles", [] { return knot(1'920); }, {"2x", "2x", "1x"});
  mesh_rows("72,000 triangles", [] { return knot(72'000); }, {"12x", "4x", "8x"});
  mesh_rows("1,000,000 triangles", [] { return knot(1'000'000); }, {"25x", "8x", "20x"});
  for (const std::string& path : models)
    mesh_rows(std::filesystem::path(path).filename(), [&] { return model(path); }, {});

  samples("textured", textured, terminal, "2x");
  samples("8 point lights", eight_lights, terminal, "2x");
  samples("skinned", skinned, terminal, "2x");
  samples("10,000 instances", [] { return crowd(true); }, terminal, "2x");
  samples("10,000 nodes", [] { return crowd(false); }, terminal, "2x");
  samples("10,000,000 points", [] { return cloud(10'000'000); }, terminal, "10x");
  row("wireframe beside Diorama's faces", [](auto& name) { compare_wire(name, {}); });
  row("ink-three's wireframe beside Diorama's faces",
      [](auto& name) { compare_wire(name, RenderOptions::ink_three().wire); });
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) try {
  const auto [command, only, models] = bench::Arguments(argc, argv);
  bench::run(command, only, models);
} catch (const std::exception& error) {
  std::print(stderr, "bench_frames: {}\n", error.what());
  return 1;
}
