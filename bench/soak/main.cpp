// Runs the viewer for 100,000 frames with keys, resizes and reloads, and prints its memory as Markdown rows.
// usage: bench_soak COMMAND

#include <unistd.h>

#include <diorama/geometry/shapes.hpp>
#include <filesystem>
#include <format>
#include <fstream>
#include <print>

#include "../frames/arguments.hpp"
#include "support/pty.hpp"

namespace bench {
namespace {

using namespace diorama;

/// As editors do it: beside the file, and then over it.
void save(const MeshData& mesh, const std::filesystem::path& path) {
  const std::string draft = path.string() + ".new";
  std::ofstream file(draft);
  for (const Vec3& point : mesh.positions) file << std::format("v {} {} {}\n", point.x, point.y, point.z);
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3)
    file << std::format("f {} {} {}\n", mesh.indices[i] + 1, mesh.indices[i + 1] + 1, mesh.indices[i + 2] + 1);
  file.close();
  std::filesystem::rename(draft, path);
}

void wait_for_frames(test::Pty& pty, int count) {
  constexpr std::string_view frame_end = "\x1b[?2026l";
  const auto shown = [&] {
    for (std::size_t at = 0; (at = pty.output.find(frame_end)) != std::string::npos; --count)
      pty.output.erase(0, at + frame_end.size());
    return count <= 0;
  };
  if (!pty.wait_until(shown)) throw std::runtime_error("the viewer stopped drawing");
}

void run(const std::string& command) {
  constexpr int rounds = 200, frames_each = 500, rounds_a_row = 40;
  // The larger gets detail levels.
  const std::array meshes{shapes::torus_knot(), shapes::sphere({.segments = 400, .rings = 200})};
  const auto path = std::filesystem::temp_directory_path() / std::format("diorama-bench-{}.obj", getpid());
  save(meshes[0].data(), path);
  test::Pty pty({command, path, "--watch", "--spin", "900", "--fps", "1000"});
  std::print("| Frames | Resizes | Reloads | Resident, least | Most |\n| ---: | ---: | ---: | ---: | ---: |\n");
  for (int round = 0; round < rounds;) {
    long least = std::numeric_limits<long>::max(), most = 0;
    for (const int end = round + rounds_a_row; round < end; ++round) {
      pty.resize({40 + round * 37 % 60, 12 + round * 11 % 20});
      pty.type(round % 2 == 0 ? "x" : "w");
      save(meshes[round % 2].data(), path);
      wait_for_frames(pty, frames_each);
      least = std::min(least, pty.resident_bytes());
      most = std::max(most, pty.resident_bytes());
    }
    std::print("| {} | {} | {} | {} MiB | {} MiB |\n", round * frames_each, round, round, least >> 20, most >> 20);
    std::fflush(stdout);
  }
  std::filesystem::remove(path);
  pty.type("q");
  if (pty.wait_for_status() != 0 || !pty.is_restored()) throw std::runtime_error("the viewer did not end cleanly");
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) try {
  bench::run(bench::Arguments(argc, argv).command);
} catch (const std::exception& error) {
  std::print(stderr, "bench_soak: {}\n", error.what());
  return 1;
}
