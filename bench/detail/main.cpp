// Times huge models in motion, from the scene to a terminal's bytes, and prints Markdown rows.
// usage: bench_detail COMMAND [--only TEXT] [BUNNY]

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <diorama/geometry/detail.hpp>
#include <diorama/terminal/cell_writer.hpp>
#include <print>

#include "../frames/arguments.hpp"
#include "../frames/llvmpipe.hpp"
#include "../frames/timing.hpp"
#include "models.hpp"

namespace bench {
namespace {

using namespace diorama;

/// What the command draws while the picture moves: its own lights, and both sides of each face.
class Player {
 public:
  Player(const Mesh& mesh, bool close_up) {
    stage_.root.add({.mesh = mesh});
    if (!close_up) return;
    // The model turns about its topmost vertex, which is seen from a twentieth of the usual distance.
    const Vec3 top = std::ranges::max(mesh.data().positions, {}, [](const Vec3& position) { return position.y; });
    stage_.root.children()[0].set_position(-top);
    stage_.camera.eye = {0, 0.12F, 0.16F};
  }

  Picture& picture(int frame, bool exact) {
    stage_.pose(frame);
    const RenderOptions options{
        .size = {200, 50}, .mode = Mode::octant, .antialias = false, .in_motion = true, .exact = exact};
    return *renderer_.render(stage_.scene, stage_.camera, options).value();
  }

  /// The frames follow each other, since what the writer sends depends on the last.
  Work playing(bool exact) {
    return [this, exact](int /*frame*/) { writer_.update(picture(next_frame_++, exact)); };
  }

  /// The most, over a turn, that the covered samples differ from the exact ones, as a percentage of those.
  double silhouette_error() {
    double worst = 0;
    for (int frame = 0; frame < 360; frame += 50) {
      const Samples exact = picture(frame, true).samples();
      const auto quick = picture(frame, false).samples().colors();
      double covered = 0, wrong = 0;
      for (std::size_t i = 0; i < quick.size(); ++i) {
        covered += exact.colors()[i].a != 0 ? 1 : 0;
        wrong += exact.colors()[i].a != quick[i].a ? 1 : 0;
      }
      worst = std::max(worst, 100 * wrong / covered);
    }
    return worst;
  }

 private:
  Stage stage_;
  Renderer renderer_;
  CellWriter writer_;
  int next_frame_ = 0;
};

void measure(const std::string& name, Mesh mesh, const std::string& target) {
  const double build_ms = time_once([&] { mesh = with_detail_levels(mesh); });
  Player whole(mesh, false), close(mesh, true);
  const double error = std::max(whole.silhouette_error(), close.silhouette_error());
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  const auto [exact, close_up] = race(whole.playing(true), close.playing(false));

  Stage stage = plain(mesh);
  Llvmpipe peer(stage, {400, 200});
  const auto [theirs, ours] = race(
      [&](int frame) {
        stage.pose(frame);
        peer.draw();
      },
      whole.playing(false));
  std::print("| {} | {:.0f} ms | {:.2f} ms | {:.2f} ms | {:.0f}x | {} | {:.2f} ms | {:.2f}% | {:.1f} s | {:.0f} |\n",
             name, theirs, exact, ours, theirs / ours, target, close_up, error, build_ms / 1000,
             static_cast<double>(usage.ru_maxrss) * 1024 / static_cast<double>(mesh.data().primitive_count()));
}

void run(const std::string& only, const std::string& bunny) {
  std::print(
      "| Model | llvmpipe | Exact | In motion | Ratio | Target | Close-up | Silhouette (1%) | Build (30 s) "
      "| Peak bytes each (100) |\n| --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: | ---: | ---: |\n");
  // Each row has a process, so that its peak memory is its own.
  const auto row = [&](const std::string& name, const auto& make, const std::string& target) {
    if (!name.contains(only)) return;
    std::fflush(stdout);
    if (fork() == 0) {
      measure(name, make(), target);
      std::fflush(stdout);
      _exit(0);
    }
    int status = 0;
    if (wait(&status) < 0 || status != 0) throw std::runtime_error("failed: " + name);
  };
  row("knot, 1,000,000 triangles", [] { return knot(1'000'000); }, "75x");
  row("knot, 4,000,000 triangles", [] { return knot(4'000'000); }, "200x");
  row("knot, 10,000,000 triangles", [] { return knot(10'000'000); }, "400x");
  if (!bunny.empty()) {
    row("rough bunny, 1,100,000 triangles", [&] { return roughened(model(bunny), 2); }, "75x");
    row("rough bunny, 4,500,000 triangles", [&] { return roughened(model(bunny), 3); }, "200x");
  }
  row("tube bundle, 1,000,000 long thin triangles", tube_bundle, "75x");
  row("3,000,000 points", [] { return scattered_on(knot(72'000), 3'000'000); }, "16.7 ms");
  row("30,000,000 points", [] { return scattered_on(knot(72'000), 30'000'000); }, "16.7 ms");
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) try {
  const bench::Arguments arguments(argc, argv);
  bench::run(arguments.only, arguments.models.empty() ? "" : arguments.models[0]);
} catch (const std::exception& error) {
  std::print(stderr, "bench_detail: {}\n", error.what());
  return 1;
}
