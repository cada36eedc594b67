// Times the whole command, from its start to a finished still, beside assimp's parsing alone. Prints Markdown tables.

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <format>
#include <fstream>
#include <print>
#include <vector>

#include "inputs.hpp"

namespace diorama::bench {
namespace {

using Path = std::filesystem::path;
using Writer = void (*)(const Path&);

constexpr int runs = 7;

struct Cost {
  double milliseconds, peak_bytes;
};

Cost run(std::vector<std::string> command, const Path& output) {
  std::vector<char*> argv(command.size() + 1);
  std::ranges::transform(command, argv.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
  const auto start = std::chrono::steady_clock::now();
  pid_t child = 0;
  int status = posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environ);
  rusage usage{};
  if (status == 0) wait4(child, &status, 0, &usage);
  const std::chrono::duration<double, std::milli> elapsed = std::chrono::steady_clock::now() - start;
  posix_spawn_file_actions_destroy(&actions);
  if (status != 0) throw std::runtime_error(std::format("{} failed", command));
  return {elapsed.count(), static_cast<double>(usage.ru_maxrss) * 1024};
}

Cost median(std::vector<Cost> costs) {
  std::ranges::sort(costs, {}, &Cost::milliseconds);
  return {costs[costs.size() / 2].milliseconds, std::ranges::max(costs, {}, &Cost::peak_bytes).peak_bytes};
}

const char* verdict(bool met) { return met ? "" : " (missed)"; }

class Bench {
 public:
  explicit Bench(std::string command) : command_(std::move(command)) {
    std::string pattern = std::filesystem::temp_directory_path() / "diorama-bench-XXXXXX";
    if (!mkdtemp(pattern.data())) throw std::runtime_error("cannot make a temporary folder");
    folder_ = pattern;
  }
  Bench(const Bench&) = delete;
  ~Bench() { std::filesystem::remove_all(folder_); }

  /// The two take turns, so that a busy moment falls on both.
  std::pair<Cost, Cost> compare(std::string_view label, const char* name, Writer write, double target) {
    const Path file = make(name, write);
    std::vector<Cost> ours;
    std::vector<Cost> theirs;
    for (int i = 0; i < runs; ++i) {
      ours.push_back(still(file));
      theirs.push_back(run({ASSIMP_PARSE, file}, folder_ / "out"));
      std::ifstream(folder_ / "out") >> theirs.back().milliseconds;
    }
    std::filesystem::remove(file);
    const Cost our = median(ours);
    const Cost their = median(theirs);
    const double ratio = their.milliseconds / our.milliseconds;
    std::print("| {} | {:.0f} ms | {:.0f} ms | {:.1f}x | {}x{} |\n", label, our.milliseconds, their.milliseconds, ratio,
               target, verdict(ratio >= target));
    return {our, their};
  }

  void cloud(std::string_view label, const char* name, Writer write) {
    const Path file = make(name, write);
    std::vector<Cost> costs(runs);
    for (Cost& cost : costs) cost = still(file);
    std::filesystem::remove(file);
    const Cost cost = median(costs);
    const double each = cost.peak_bytes / point_count;
    std::print("| {} | {:.0f} ms | 1000 ms{} | {:.1f} | 32{} |\n", label, cost.milliseconds,
               verdict(cost.milliseconds < 1000), each, verdict(each < 32));
  }

  /// Compares a whole run on a cube with a run of /bin/true.
  void start_up() {
    const Path cube = make("cube.obj", [](const Path& path) {
      std::ofstream(path) << "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\nv 0 0 1\nv 1 0 1\nv 0 1 1\nv 1 1 1\n"
                             "f 1 3 4 2\nf 5 6 8 7\nf 1 2 6 5\nf 3 7 8 4\nf 1 5 7 3\nf 2 4 8 6\n";
    });
    std::vector<Cost> ours;
    std::vector<Cost> empty;
    for (int i = 0; i < 15 * runs; ++i) {
      ours.push_back(run({command_, cube, "--still"}, "/dev/null"));
      empty.push_back(run({"/bin/true"}, "/dev/null"));
    }
    const double still_ms = median(ours).milliseconds, empty_ms = median(empty).milliseconds;
    std::print("| a cube, 80x24 | {:.2f} ms | {:.2f} ms | {:.1f}x | at most 6x{} |\n", still_ms, empty_ms,
               still_ms / empty_ms, verdict(still_ms <= 6 * empty_ms));
  }

 private:
  Path make(const char* name, Writer write) const {
    std::fflush(stdout);
    write(folder_ / name);
    return folder_ / name;
  }

  Cost still(const Path& file) const {
    return run({command_, file, "--still", "--size", "200x50", "--mode", "octant", "--color", "truecolor"},
               "/dev/null");
  }

  std::string command_;
  Path folder_;
};

void run_all(const char* command) {
  constexpr double mebibyte = 1 << 20;
  Bench bench(command);
  std::print("| Start-up | To a still | `/bin/true` | Ratio | Target |\n| --- | --- | --- | --- | --- |\n");
  bench.start_up();

  std::print("\n| A million triangles | Diorama, to a still | assimp, parsing alone | Ratio | Target |\n");
  std::print("| --- | --- | --- | --- | --- |\n");
  const auto [our, their] = bench.compare("OBJ", "knot.obj", write_obj, 3);
  const double ratio = their.peak_bytes / our.peak_bytes;
  std::print("| OBJ, peak memory | {:.0f} MiB | {:.0f} MiB | {:.1f}x | 3x{} |\n", our.peak_bytes / mebibyte,
             their.peak_bytes / mebibyte, ratio, verdict(ratio >= 3));
  bench.compare("binary STL", "knot.stl", write_binary_stl, 3);
  bench.compare("binary PLY", "knot.ply", write_binary_ply, 3);
  bench.compare("GLB", "knot.glb", write_glb, 2);
  bench.compare("ASCII STL", "knot.stl", write_text_stl, 2);
  bench.compare("ASCII PLY", "knot.ply", write_text_ply, 2);
  bench.compare("3MF", "knot.3mf", write_3mf, 2);

  std::print("\n| Ten million coloured points | To a still | Target | Peak bytes a point | Target |\n");
  std::print("| --- | --- | --- | --- | --- |\n");
  bench.cloud("binary PLY, in scan order", "ground.ply", write_scanned_ply);
  bench.cloud("binary PLY, shuffled", "ground.ply", write_shuffled_ply);
  bench.cloud("LAS, in scan order", "ground.las", write_scanned_las);
}

}  // namespace
}  // namespace diorama::bench

int main(int argc, char** argv) {
  if (argc != 2) {
    std::print(stderr, "usage: bench_loading PATH_OF_DIORAMA\n");
    return 2;
  }
  try {
    diorama::bench::run_all(argv[1]);
  } catch (const std::exception& error) {
    std::print(stderr, "bench_loading: {}\n", error.what());
    return 1;
  }
}
