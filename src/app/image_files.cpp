#include "image_files.hpp"

#include <diorama/formats/pictures.hpp>
#include <diorama/formats/write.hpp>

namespace diorama::app {
namespace {

bool has_characters(const Scene& scene) {
  std::vector<PlacedNode> nodes;
  scene.place(nodes);
  return std::ranges::any_of(nodes, [](const PlacedNode& node) { return !node.data->characters.empty(); });
}

/// Makes images of a film: its cells, or its pixels with its text on top.
class Photographer {
 public:
  Photographer(const Film& film, const Destination& to, Stats& stats)
      : film_(film), to_(to), stats_(stats), painter_({*film.options.colors, film.options.background}) {}

  Result<Image> image_at(double seconds) {
    if (const auto sought = film_.seek(seconds); !sought) return fail(sought.error());
    ++stats_.frames;
    auto image = timed(stats_.render, [&] { return ground(); });
    if (!image) return image;
    const auto painted = timed(stats_.cells, [&] {
      return cells().and_then([&](Frame frame) {
        film_.annotate(frame);
        return painter_.paint(frame, *image);
      });
    });
    if (!painted) return fail(painted.error());
    return image;
  }

 private:
  Result<Image> ground() {
    const Color background = film_.options.background;
    const auto [width, height] = to_.image;
    if (!to_.true_pixels)
      return Image{width, height, Array<Color>(static_cast<std::size_t>(width) * height, background)};
    return renderer_.render_pixels(film_.scene, film_.camera, film_.options, to_.image)
        .transform([&](const Samples* samples) { return samples->to_image(background); });
  }

  Result<Frame> cells() {
    RenderOptions options = film_.options;
    options.cell_pixels = {1, 1};
    if (to_.true_pixels && !has_characters(film_.scene)) {
      Frame clear;
      clear.reset(options.size, {.glyph = Cell::see_through});
      return clear;
    }
    return renderer_.render(film_.scene, film_.camera, options).transform([](Picture* picture) {
      return picture->frame();
    });
  }

  const Film& film_;
  const Destination& to_;
  Stats& stats_;
  Renderer renderer_;
  CellPainter painter_;
};

}  // namespace

Result<std::string> make_png(const Film& film, const Destination& to, Stats& stats) {
  return Photographer(film, to, stats).image_at(0).and_then([&](const Image& image) {
    return timed(stats.write, [&] { return encode_png(image); });
  });
}

Result<std::string> make_gif(const Film& film, const Request& request, const Destination& to, Stats& stats) {
  constexpr double longest = 30;
  GifOptions gif{.transparent = film.options.background.a == 0};
  gif.fps = std::min(request.fps.value_or(gif.fps), GifOptions::max_fps);
  if (!request.still)
    gif.frames = static_cast<int>(
        request.frames.value_or(std::max(std::llround(std::min(film.length, longest) * gif.fps), 1LL)));
  Photographer photographer(film, to, stats);
  return encode_gif(gif, [&](int frame) { return photographer.image_at(frame / gif.fps); });
}

}  // namespace diorama::app
