#include "doctor.hpp"

#include <unistd.h>

#include <diorama/cells/palette.hpp>
#include <diorama/geometry/shapes.hpp>
#include <diorama/terminal/probe.hpp>
#include <format>

#include "colors.hpp"
#include "output.hpp"

namespace diorama::app {
namespace {

std::string answer_of(const Probe& probe) {
  if (isatty(STDOUT_FILENO) == 0) return "not asked: standard output is no terminal";
  if (!probe.round_trip) return "no answer; going by the environment";
  return std::format("{}, answered in {:.0f} ms", probe.name.empty() ? "gave no name" : probe.name,
                     probe.round_trip->count() * 1000);
}

std::string pixels_of(const Graphics& graphics) {
  std::string list;
  if (graphics.kitty) list += graphics.shared_memory ? ", kitty (shared memory)" : ", kitty";
  if (graphics.sixel) list += std::format(", sixel ({} colours)", graphics.sixel_colors);
  if (graphics.iterm2) list += ", iterm2";
  if (!list.empty()) return list.substr(2);
  return graphics.under_tmux ? "none; in kitty or Ghostty, tmux needs 'set -g allow-passthrough on'" : "none";
}

std::string findings(const Probe& probe, Mode chosen) {
  constexpr std::array depths{"none", "16", "256", "truecolor"};
  const Capabilities& has = probe.capabilities;
  const Size window = window_of(STDOUT_FILENO).size;
  const std::string cell = has.cell_pixels
                               ? std::format("{}x{} pixels", has.cell_pixels->width, has.cell_pixels->height)
                               : "unknown; taken to be twice as high as wide";
  const std::string background = has.background.a == 0 ? "unknown"
                                                       : std::format("{}, {}", to_hex(has.background),
                                                                     is_light(has.background) ? "light" : "dark");
  return std::format(
      "terminal    {}{}\nsize        {}x{}\ncell        {}\nbackground  {}\ncolor       {}\nglyphs      {}\n"
      "pixels      {}\nmode        {}\n",
      answer_of(probe), has.graphics.under_tmux ? ", under tmux" : "", window.width, window.height, cell, background,
      depths.at(static_cast<int>(has.colors)),
      has.unicode ? std::format("Unicode, with blocks up to {}", info(has.finest_blocks).name)
                  : "ASCII: the locale is not UTF-8",
      pixels_of(has.graphics), info(chosen).name);
}

/// A rainbow, which shows no steps in truecolor.
std::string rainbow(int width, ColorDepth colors) {
  Frame frame({width, 1});
  for (int x = 0; x < width; ++x) {
    const Vec3 wave =
        0.5F + 0.5F * glm::cos(2 * pi * (static_cast<float>(x) / static_cast<float>(width) - Vec3(0, 1, 2) / 3.0F));
    frame.set({x, 0}, {.background = from_linear(Vec4(wave, 1))});
  }
  return to_ansi(frame, colors);
}

/// A ball, in any mode.
class Card {
 public:
  static constexpr Size size{12, 6};

  explicit Card(const Capabilities& has) : has_(has) { scene_.add({.mesh = shapes::sphere()}); }

  Result<Mode> best_mode() const {
    RenderOptions options{.mode = prefer_pixels(has_, scene_, {})};
    return fit_to(has_, options).transform([&] { return options.mode; });
  }

  Result<Picture*> draw(Mode mode) {
    RenderOptions options{.size = size, .mode = mode};
    options.dither = true;
    return fit_to(has_, options).and_then([&] {
      choose_colors(has_, options);
      return renderer_.render(scene_, Camera::framing(scene_, {.aspect = viewport_aspect(options)}), options);
    });
  }

 private:
  const Capabilities& has_;
  Scene scene_;
  Renderer renderer_;
};

Result<std::string> test_card(Card& card, const Capabilities& has) {
  std::string text = "\nEach ball should be round and whole. If a finer one is, ask for it with --mode.\n\n";
  const int step = Card::size.width + 1;
  Frame row({std::min(window_of(STDOUT_FILENO).size.width, 6 * step), Card::size.height + 1});
  std::string images;
  int left = 0;
  for (const ModeInfo& mode : modes) {
    if (mode.mode < Mode::ascii || !has.can_show(mode.mode)) continue;
    const auto picture = card.draw(mode.mode);
    if (!picture) return fail(picture.error());
    if (mode.pixels) {
      images += std::format("{}{:^{}}\n", to_still(**picture, has), mode.name, Card::size.width);
      continue;
    }
    for (int y = 0; y < Card::size.height; ++y) {
      for (int x = 0; x < Card::size.width; ++x) row.set({left + x, y}, (*picture)->frame().at({x, y}));
    }
    row.draw_text({left, Card::size.height}, std::format("{:^{}}", mode.name, Card::size.width));
    left += step;
  }
  return std::format("{}{}{}{}", text, to_ansi(row, has.colors), images,
                     has.colors == ColorDepth::none ? "" : rainbow(row.size().width, has.colors));
}

}  // namespace

Result<> run_doctor() {
  Probe probe = probe_terminal(Keys::shells);
  Card card(probe.capabilities);
  const auto mode = card.best_mode();
  if (!mode) return fail(mode.error());
  const std::string found = findings(probe, *mode);
  if (isatty(STDOUT_FILENO) == 0) probe.capabilities.colors = ColorDepth::none;
  return test_card(card, probe.capabilities).and_then([&](const std::string& balls) { return print(found + balls); });
}

}  // namespace diorama::app
