// Times whole runs of `diorama plot`, beside gnuplot's splot. Prints Markdown tables.

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <format>
#include <print>
#include <stdexcept>
#include <vector>

#include "../frames/timing.hpp"

namespace bench {
namespace {

using Words = std::vector<std::string>;

/// Milliseconds, with the output thrown away.
double time_program(Words words) {
  std::vector<char*> argv(words.size() + 1);
  std::ranges::transform(words, argv.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  int status = 0;
  const double milliseconds = time_once([&] {
    pid_t child = 0;
    status = posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environ);
    if (status == 0) waitpid(child, &status, 0);
  });
  posix_spawn_file_actions_destroy(&actions);
  if (status != 0) throw std::runtime_error(std::format("{} failed", words[0]));
  return milliseconds;
}

double median(std::vector<double> times) {
  std::ranges::sort(times);
  return times[times.size() / 2];
}

const char* verdict(bool met) { return met ? "" : " (missed)"; }

Words plot(const char* command, const char* formula, int steps) {
  return {command,  "plot",   formula,  "--range", "-5:5",    "--steps",  std::to_string(steps),
          "--size", "200x50", "--mode", "octant",  "--color", "truecolor"};
}

void time_still(const char* command, const char* formula) {
  const std::string script = std::format(
      "set terminal dumb size 200,50; set samples 200,200; set isosamples 200,200; set hidden3d; splot [-5:5][-5:5] {}",
      formula);
  std::vector<double> ours, theirs;
  for (int run = 0; run < 5; ++run) {
    ours.push_back(time_program(plot(command, formula, 200)));
    theirs.push_back(time_program({"gnuplot", "-e", script}));
  }
  const double ratio = median(theirs) / median(ours);
  std::print("| `{}` | {:.0f} ms | {:.0f} ms | {:.1f}x | 5x{} |\n", formula, median(ours), median(theirs), ratio,
             verdict(ratio >= 5));
}

void time_motion(const char* command, const char* label, const char* formula, int steps, int target) {
  constexpr int frames = 240;
  Words words = plot(command, formula, steps);
  words.insert(words.end(), {"--frames", std::to_string(frames), "--spin", "20", "--threads", "2"});
  const double rate = 1000 * frames / median({time_program(words), time_program(words), time_program(words)});
  std::print("| {} | {:.0f} | {}{} |\n", label, rate, target, verdict(rate >= target));
}

void run_all(const char* command) {
  std::print("| A 200x200 height, to a still | Diorama | gnuplot, hidden lines | Ratio | Target |\n");
  std::print("| --- | --- | --- | --- | --- |\n");
  for (const char* formula : {"sin(x)*cos(y)", "x**2-y**2", "exp(-(x*x+y*y)/8)*cos(x*x+y*y)"})
    time_still(command, formula);

  std::print("\n| Made anew for each frame, on two threads | Frames a second | Target |\n| --- | --- | --- |\n");
  time_motion(command, "200x200 ripples", "sin(3sqrt(x^2+y^2)-4t)", 200, 60);
  time_motion(command, "200x200 with moving poles", "tan(x+t)+y", 200, 60);
  time_motion(command, "64x64x64 gyroid", "sin(x+t)cos(y)+sin(y)cos(z)+sin(z)cos(x+t)=0", 64, 30);
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  if (argc != 2) {
    std::print(stderr, "usage: bench_plot PATH_OF_DIORAMA\n");
    return 2;
  }
  try {
    bench::run_all(argv[1]);
  } catch (const std::exception& error) {
    std::print(stderr, "bench_plot: {}\n", error.what());
    return 1;
  }
}
