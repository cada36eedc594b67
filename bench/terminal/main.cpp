// Compares what a terminal is sent with chafa's, and prints rows of a Markdown table.
// usage: bench_terminal PATH-TO-DIORAMA [MODEL...]

#include <format>
#include <print>

#include "../frames/timing.hpp"
#include "chafa.hpp"
#include "link.hpp"
#include "support/screen.hpp"
#include "support/sixel.hpp"

namespace {

using namespace diorama;
using namespace bench;

void print_row(const Subject& subject, std::string_view work, std::string_view ours, std::string_view peer,
               std::string_view result, std::string_view target, bool met) {
  std::print("| {}: {} | {} | {} | {} | {}: {} |\n", subject.name, work, ours, peer, result, target,
             met ? "met" : "missed");
  std::fflush(stdout);
}

void print_race(const Subject& subject, std::string_view work, std::array<double, 2> times, double target) {
  const double ratio = times[1] / times[0];
  print_row(subject, work, std::format("{:.2f} ms", times[0]), std::format("{:.1f} ms", times[1]),
            std::format("{:.1f}x", ratio), std::format("{}x", target), ratio >= target);
}

Frame replayed(const std::string& lines) {
  test::Screen screen(grid);
  screen.feed_lines(lines.substr(0, lines.find_last_not_of('\n') + 1));
  return screen.frame();
}

void count_bytes(Subject& subject) {
  constexpr int frames = 90, judged_every = 10;
  Chafa chafa(Chafa::Output::sextants);
  CellWriter writer;
  test::Screen screen(grid);
  screen.feed(writer.update(subject.moving(0, true)));
  double ours = 0, theirs = 0, error = 0, exact_error = 0;
  for (int frame = 1; frame <= frames; ++frame) {
    const std::string_view bytes = writer.update(subject.moving(frame, false));
    screen.feed(bytes);
    ours += static_cast<double>(bytes.size()) / frames;
    if (frame % judged_every != 0) continue;
    const Image truth = subject.truth(frame);
    Picture& exact = subject.moving(frame, true);
    error += squared_error(screen.frame(), truth);
    exact_error += squared_error(exact.frame(), truth);
    theirs += static_cast<double>(chafa.draw(exact.samples().to_image()).size()) * judged_every / frames;
  }
  const double loss = decibels(exact_error) - decibels(error);
  print_row(subject, "bytes a frame", std::format("{:.0f}, {:.2f} dB under exact", ours, loss),
            std::format("{:.0f}", theirs), std::format("{:.1f}x", theirs / ours), "4x within 0.5 dB",
            theirs >= 4 * ours && loss <= 0.5);
}

void judge_still(Subject& subject) {
  const Image truth = subject.truth(0);
  const double ours = decibels(squared_error(replayed(to_ansi(subject.still(0, Mode::sextant).frame())), truth));
  const double theirs = decibels(squared_error(replayed(Chafa(Chafa::Output::sextants).draw(truth)), truth));
  print_row(subject, "a still's PSNR", std::format("{:.2f} dB", ours), std::format("{:.2f} dB", theirs),
            std::format("{:+.2f} dB", ours - theirs), "-0.2 dB", ours - theirs >= -0.2);
}

void time_cells(Subject& subject) {
  // There and back, so that each frame is a degree from the last.
  constexpr int count = 24;
  std::vector<Picture> pictures;
  std::vector<Image> images;
  for (int i = 0; i < count; ++i) {
    pictures.push_back(subject.moving(std::min(i, count - i), false));
    images.push_back(pictures.back().samples().to_image());
  }
  Chafa chafa(Chafa::Output::sextants);
  CellWriter writer;
  int next = 0;
  const auto ours = [&](int) {
    Picture& picture = pictures[next++ % count];
    picture.redraw(picture.encoder(), true);
    writer.update(picture);
  };
  print_race(subject, "samples to bytes", race(ours, [&](int i) { chafa.draw(images[i % count]); }), 30);
}

void time_sixel(Subject& subject) {
  Picture& picture = subject.still(0, Mode::sixel);
  const Image truth = picture.samples().to_image(0x000000);
  Chafa chafa(Chafa::Output::sixel);
  std::string ours, theirs;
  print_race(subject, "sixel at 1600x800",
             race([&](int) { ours = to_still(picture, {}); }, [&](int) { theirs = chafa.draw(truth); }), 2);
  const double our_db = decibels(squared_error(test::decode_sixel(ours), truth));
  const double their_db =
      decibels(squared_error(test::decode_sixel("\x1bP0" + theirs.substr(theirs.find("\x1bP") + 3)), truth));
  print_row(subject, "its size", std::format("{} at {:.1f} dB", ours.size(), our_db),
            std::format("{} at {:.1f} dB", theirs.size(), their_db),
            std::format("{:.2f}x", static_cast<double>(theirs.size()) / static_cast<double>(ours.size())),
            "1x at equal PSNR", ours.size() <= theirs.size() && our_db >= their_db);
}

void judge_link(const std::string& program, const std::string& file, Subject& subject) {
  const LinkFigures link = time_link(program, file, subject, 2e6 / 8, 0.05);
  print_row(subject, "2 Mbit/s, 50 ms", std::format("{:.0f} fps, {:.2f} dB under exact", link.fps, link.loss_db), "",
            "", "15 fps within 1.5 dB", link.fps >= 15 && link.loss_db <= 1.5);
  print_row(subject, "the slowest key there",
            std::format("{:.0f} ms turning, {:.0f} ms from rest", link.key_ms, link.resting_key_ms), "", "", "200 ms",
            std::max(link.key_ms, link.resting_key_ms) <= 200);
}

}  // namespace

int main(int argc, char** argv) {
  std::vector<std::string> files(argv + std::min(argc, 2), argv + argc);
  if (argc == 3 && std::string_view(argv[1]) == "--play") {
    Subject subject(files[0]);
    play(subject);
    return 0;
  }
  files.emplace_back("knot");
  std::print("| Work | Diorama | chafa | Ratio | Target |\n| --- | --- | --- | --- | --- |\n");
  for (const std::string& file : files) {
    Subject subject(file);
    count_bytes(subject);
    judge_still(subject);
    time_cells(subject);
    time_sixel(subject);
    judge_link(argv[0], file, subject);
  }
}
