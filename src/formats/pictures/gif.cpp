#include <cgif.h>

#include <diorama/cells/samples.hpp>
#include <diorama/formats/pictures.hpp>
#include <format>

#include "base/shared_library.hpp"
#include "base/try.hpp"
#include "cells/color_table.hpp"

namespace diorama {
namespace {

using ImageAt = std::function<Result<Image>(int)>;

/// Learns the colours of frames from all through the film, and gives the size of the last.
Result<Size> learn_colors(int frames, const ImageAt& image_at, ColorTable& table) {
  const int looks = std::min(frames, 12);
  std::vector<Color> seen;
  Size size;
  table.reset(255);
  for (int i = 0; i < looks; ++i) {
    const auto image = image_at(i * (frames - 1) / std::max(looks - 1, 1));
    DIORAMA_TRY(image);
    size = {image->width, image->height};
    // A corner is most likely background, which must not shift.
    if (i == 0 && !image->pixels.empty() && image->pixels[0].a == 255) table.pin(image->pixels[0]);
    std::ranges::unique_copy(image->pixels, std::back_inserter(seen));
  }
  table.learn(seen);
  return size;
}

}  // namespace

Result<std::string> encode_gif(const GifOptions& options, const ImageAt& image_at) {
  if (options.frames < 1 || options.frames > GifOptions::max_frames)
    return fail(ErrorKind::limit,
                std::format("a GIF takes 1 to {} frames, not {}", GifOptions::max_frames, options.frames));
  if (!(options.fps >= 0.01 && options.fps <= GifOptions::max_fps))
    return fail(ErrorKind::invalid_options, std::format("a GIF takes 0.01 to {} frames a second", GifOptions::max_fps));
  static const SharedLibrary cgif("libcgif.so.0");
  if (!cgif) return fail(ErrorKind::io, "the GIF encoder cannot be loaded: " + cgif.get_error());
  ColorTable table;
  const auto size = learn_colors(options.frames, image_at, table);
  DIORAMA_TRY(size);

  // Entry 0 is the clear one, so each of the table's is one higher here.
  std::vector<std::uint8_t> palette(3), entries;
  for (const Color color : table.colors()) palette.insert(palette.end(), {color.r, color.g, color.b});
  std::string bytes;
  CGIF_Config config{};
  config.pGlobalPalette = palette.data();
  config.numGlobalPaletteEntries = palette.size() / 3;
  config.attrFlags = CGIF_ATTR_IS_ANIMATED | (options.transparent ? CGIF_ATTR_HAS_TRANSPARENCY : 0);
  config.width = size->width;
  config.height = size->height;
  config.pContext = &bytes;
  config.pWriteFn = [](void* out, const std::uint8_t* data, std::size_t count) {
    static_cast<std::string*>(out)->append(reinterpret_cast<const char*>(data), count);
    return 0;
  };
  const auto failure = fail(ErrorKind::io, "the GIF could not be made");
  std::unique_ptr<CGIF, int (*)(CGIF*)> gif(DIORAMA_IMPORT(cgif, cgif_newgif)(&config),
                                            DIORAMA_IMPORT(cgif, cgif_close));
  if (!gif) return failure;

  const auto hundredths_at = [&](int frame) { return std::lround(100 * frame / options.fps); };
  for (int i = 0; i < options.frames; ++i) {
    const auto image = image_at(i);
    DIORAMA_TRY(image);
    if (image->width != config.width || image->height != config.height ||
        std::ssize(image->pixels) != std::int64_t{image->width} * image->height)
      return fail(ErrorKind::invalid_viewport, "the frames of a GIF must have one size, of at most 65535 a side");
    entries.resize(image->pixels.size());
    std::ranges::transform(image->pixels, entries.begin(), [&](Color pixel) { return table.entry_of(pixel) + 1; });
    CGIF_FrameConfig frame{};
    frame.pImageData = entries.data();
    frame.genFlags = CGIF_FRAME_GEN_USE_DIFF_WINDOW | CGIF_FRAME_GEN_USE_TRANSPARENCY;
    frame.delay = hundredths_at(i + 1) - hundredths_at(i);
    if (DIORAMA_IMPORT(cgif, cgif_addframe)(gif.get(), &frame) != CGIF_OK) return failure;
  }
  if (DIORAMA_IMPORT(cgif, cgif_close)(gif.release()) != CGIF_OK) return failure;
  return bytes;
}

}  // namespace diorama
