// Times the command's features beside its plain frame, and prints Markdown rows from the dearest down.
// usage: bench_survey COMMAND [--only TEXT] MODEL [MODEL...]

#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <format>
#include <print>
#include <vector>

#include "../frames/arguments.hpp"
#include "../frames/timing.hpp"

namespace bench {
namespace {

struct Look {
  std::string mode = "octant", color = "truecolor", size = "200x50";
  double samples = 80'000;
};

struct Row {
  std::string name;
  double milliseconds, frames, bound;
};

Work running(const std::string& line) {
  return [line](int /*frame*/) {
    if (std::system((line + " >/dev/null").c_str()) != 0) throw std::runtime_error("failed: " + line);
  };
}

class Survey {
 public:
  Survey(std::string command, std::string only, std::string model)
      : command_(std::move(command)), only_(std::move(only)), model_(std::move(model)) {}

  /// The bound is the plain frame, grown in step with the samples where there are more.
  void frames(const std::string& name, const Look& look, const std::string& extra = "", const std::string& prefix = "",
              const std::string& subject = "") {
    if (!name.contains(only_)) return;
    const double plain = steady_frame({}, std::format("{} {}", command_, model_));
    const double own =
        steady_frame(look, std::format("{} {} {} {}", prefix, command_, subject.empty() ? model_ : subject, extra));
    rows_.push_back({name, own, own / plain, std::max(look.samples / Look{}.samples, 1.0)});
  }

  void print_frames() {
    std::ranges::sort(rows_, std::greater{}, [](const Row& row) { return row.frames / row.bound; });
    std::print("| Frame | ms | Plain frames | Bound | Over the bound |\n| --- | ---: | ---: | ---: | ---: |\n");
    for (const auto& [name, milliseconds, frames, bound] : rows_)
      std::print("| {} | {:.2f} | {:.1f} | {:.1f} | {:.1f}x |\n", name, milliseconds, frames, bound, frames / bound);
  }

  void file(const std::string& extension, const std::string& options) const {
    const std::string name = std::format("`-o x.{}{}`", extension, options);
    if (!name.contains(only_)) return;
    const auto path = std::filesystem::temp_directory_path() / std::format("diorama-bench-{}.{}", getpid(), extension);
    const auto [own, still] = race(running(std::format("{} {} {} -o '{}'", command_, model_, options, path.string())),
                                   running(std::format("{} {} --still", command_, model_)));
    std::filesystem::remove(path);
    std::print("| {} | {:.0f} | {:.1f} |\n", name, own, own / still);
  }

 private:
  static double steady_frame(const Look& look, const std::string& line) {
    const int count = std::clamp(static_cast<int>(360 * Look{}.samples / look.samples), 30, 360);
    const auto playing = [&](int frames) {
      return running(std::format("{} --mode {} --color {} --size {} --spin 60 --frames {}", line, look.mode, look.color,
                                 look.size, frames));
    };
    const auto [many, few] = race(playing(count + 2), playing(2));
    return (many - few) / count;
  }

  std::string command_, only_, model_;
  std::vector<Row> rows_;
};

void run(const std::string& command, const std::string& only, const std::vector<std::string>& models) {
  const auto quoted = [](const std::string& path) { return "'" + path + "'"; };
  Survey survey(quoted(command), only, quoted(models[0]));
  for (const char* mode : {"fixed", "shade", "ascii", "braille", "half", "quadrant", "sextant"})
    survey.frames(mode, {.mode = mode});
  for (const char* color : {"256", "16", "none"}) survey.frames(std::format("colour {}", color), {.color = color});
  for (const char* mode : {"kitty", "sixel", "iterm2"})
    survey.frames(std::format("{}, 2000x1000", mode), {.mode = mode, .samples = 2e6});
  survey.frames("80x24", {.size = "80x24", .samples = 160 * 96});
  survey.frames("500x140", {.size = "500x140", .samples = 1000 * 560});
  survey.frames("anti-aliased", {.samples = 16 * Look{}.samples}, "--antialias on");
  survey.frames("camera inside", {}, "--eye 0,-0.3,0.1 --target 0,-0.3,0");
  for (const char* options : {"--exact", "--draw both", "--section z=0", "--grid --axes --flaws", "--shading depth"})
    survey.frames(std::format("`{}`", options), {}, options);
  survey.frames("one thread", {}, "--threads 1");
  survey.frames("AVX2", {}, "", "DIORAMA_SIMD=avx2");
  survey.frames("SSSE3", {}, "", "DIORAMA_SIMD=baseline");
  survey.frames("demo", {}, "", "", "demo");
  survey.frames("plot", {}, "", "", "plot 'sin(x)*cos(y)'");
  for (std::size_t i = 1; i < models.size(); ++i)
    survey.frames(std::filesystem::path(models[i]).filename(), {}, "", "", quoted(models[i]));
  survey.print_frames();

  std::print("\n| File, whole process | ms | Plain stills |\n| --- | ---: | ---: |\n");
  for (const char* extension : {"ans", "svg", "png"}) survey.file(extension, " --mode octant --size 200x50");
  survey.file("png", "");
  survey.file("gif", " --frames 25 --spin 90");
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) try {
  const auto [command, only, models] = bench::Arguments(argc, argv);
  if (models.empty()) throw std::runtime_error("usage: bench_survey COMMAND [--only TEXT] MODEL [MODEL...]");
  bench::run(command, only, models);
} catch (const std::exception& error) {
  std::print(stderr, "bench_survey: {}\n", error.what());
  return 1;
}
