#include <diorama/base/text.hpp>
#include <diorama/cells/encoder.hpp>
#include <diorama/cells/palette.hpp>
#include <format>

#include "base/try.hpp"
#include "cells/ascii.hpp"
#include "cells/dither.hpp"
#include "cells/fit.hpp"
#include "cells/glyphs.hpp"

namespace diorama {
namespace {

Result<char32_t> take_glyph(std::string_view& text, std::string_view role) {
  if (text.empty()) return fail(ErrorKind::invalid_options, std::format("the {} is empty", role));
  const char32_t glyph = take_code_point(text);
  if (column_width(glyph) == 1) return glyph;
  return fail(ErrorKind::invalid_options,
              std::format("U+{:04X} in the {} is not one column wide", static_cast<std::uint32_t>(glyph), role));
}

bool has_ramp(Mode mode) { return mode == Mode::shade || mode == Mode::ascii; }

}  // namespace

Encoder::Encoder() : glyphs_(glyph_table(mode_)) {}

Result<Encoder> Encoder::create(const Options& options) {
  if (static_cast<std::size_t>(options.mode) > modes.size())
    return fail(ErrorKind::invalid_options, "the mode is unknown");
  Encoder encoder;
  encoder.mode_ = resolve(options.mode, options.colors);
  encoder.colors_ = options.colors;
  encoder.background_ = options.background;
  encoder.dither_ = options.dither;
  encoder.dark_ink_ = options.background.a != 0 && options.colors != ColorDepth::none ? is_light(options.background)
                                                                                      : options.light_screen;
  encoder.samples_per_cell_ = info(encoder.mode_).pixels ? options.cell_pixels : info(encoder.mode_).samples;
  if (options.cell_pixels.width < 1 || options.cell_pixels.height < 1)
    return fail(ErrorKind::invalid_options, "a cell must be at least one pixel wide and high");

  std::string_view ramp = options.ramp;
  do {
    if (encoder.ramp_length_ == max_ramp) {
      return fail(ErrorKind::invalid_options, std::format("the ramp has over {} characters", max_ramp));
    }
    const auto glyph = take_glyph(ramp, "ramp");
    DIORAMA_TRY(glyph);
    encoder.glyphs_[encoder.ramp_length_++] = *glyph;
  } while (!ramp.empty());

  std::string_view character = options.character;
  const auto fixed = take_glyph(character, "fixed character");
  DIORAMA_TRY(fixed);
  if (!has_ramp(encoder.mode_)) encoder.glyphs_ = glyph_table(encoder.mode_);
  if (encoder.mode_ == Mode::fixed) encoder.glyphs_[1] = *fixed;
  return encoder;
}

void Encoder::encode(const Samples& samples, Frame& frame) const {
  const Size per_cell = samples_per_cell();
  const Size size{samples.size().width / per_cell.width, samples.size().height / per_cell.height};
  if (info(mode_).pixels) return frame.reset(size, {.glyph = Cell::see_through});
  if (frame.size() != size) frame.reset(size);
  frame.forget_clusters();
  fit_cells(samples,
            {.samples = per_cell,
             .glyphs = glyphs_.data(),
             .ramp_length = has_ramp(mode_) ? static_cast<int>(ramp_length_) : 0,
             .two_colors = info(mode_).blocks && colors_ != ColorDepth::none,
             .background = background_},
            frame);
  if (mode_ == Mode::ascii) {
    draw_ascii(samples, {glyphs_.data(), ramp_length_}, dark_ink_, frame);
  } else if (dither_ && info(mode_).unicode) {
    dither(samples, *this, dark_ink_, frame);
  }
}

Frame Encoder::encode(const Samples& samples) const {
  Frame frame;
  encode(samples, frame);
  return frame;
}

}  // namespace diorama
