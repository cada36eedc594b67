#include "terminal/bargain.hpp"

#include "cells/glyphs.hpp"
#include "cells/patch.hpp"

namespace diorama {
namespace {

constexpr float move_bytes = 4;

/// About what it takes to change to a colour.
float color_bytes(const Pen& pen, std::uint32_t code) {
  if (code == 0) return 5;
  return pen.depth() == ColorDepth::truecolor ? 18 : 10;
}

/// A colour that a cell can be drawn in.
struct Ink {
  std::uint32_t code;
  const Patch::Errors* errors;
  float bytes;  ///< 0 if the pen has it.
};

}  // namespace

Mark Bargain::choose(Point cell, const Mark& exact, const Mark& held, const Pen& pen, bool cursor_is_there) const {
  if (!picture_.shows_samples(cell)) return exact;
  const float move = cursor_is_there ? 0 : move_bytes;
  return info(picture_.encoder().mode()).blocks ? choose_blocks(cell, exact, held, pen, move)
                                                : choose_tint(exact, held, pen, move);
}

[[gnu::flatten]] Mark Bargain::choose_blocks(Point cell, const Mark& exact, const Mark& held, const Pen& pen,
                                             float move) const {
  const Encoder& encoder = picture_.encoder();
  const Mode mode = encoder.mode();
  const bool true_colors = pen.depth() == ColorDepth::truecolor;
  const auto [width, height] = encoder.samples_per_cell();
  // In a palette the aim is the exact cell, dithered as it is.
  const Patch patch = true_colors ? Patch(picture_.samples(), encoder, cell)
                                  : Patch(width * height, mask_of(mode, exact.glyph).value_or(0),
                                          pen.color_of(exact.foreground), pen.color_of(exact.background));
  if (patch.is_empty() ||
      (!true_colors && exact.glyph == U' ' && pen.color_of(exact.background) == encoder.background()))
    return exact;

  const float glyph_bytes = mode >= Mode::sextant ? 4 : 3;
  const auto held_mask = mask_of(mode, held.glyph);
  const float kept = held_mask ? Patch::error_of(*held_mask, patch.as_foreground(pen.color_of(held.foreground)),
                                                 patch.as_background(pen.color_of(held.background)))
                               : Patch::forbidden;
  if (kept <= price_ * (move + 1)) return held;

  const Patch::Errors pen_fore = patch.as_foreground(pen.color_of(pen.foreground()));
  const Patch::Errors pen_back = patch.as_background(pen.color_of(pen.background()));
  const Patch::Errors exact_fore = patch.as_foreground(pen.color_of(exact.foreground));
  const Patch::Errors exact_back = patch.as_background(pen.color_of(exact.background));
  const Ink old_fore{pen.foreground(), &pen_fore, 0}, old_back{pen.background(), &pen_back, 0};
  const Ink first{exact.foreground, &exact_fore, color_bytes(pen, exact.foreground)};
  const Ink second{exact.background, &exact_back, color_bytes(pen, exact.background)};

  // A null foreground stands for a space.
  const Ink *fore = nullptr, *back = nullptr;
  float least = kept - price_ * move;
  const auto offer = [&](const Ink* foreground, const Ink& background) {
    const float cost = foreground ? Patch::least_error(*foreground->errors, *background.errors) +
                                        price_ * (glyph_bytes + foreground->bytes + background.bytes)
                                  : Patch::total(*background.errors) + price_ * (1 + background.bytes);
    if (cost < least) std::tie(least, fore, back) = std::tuple(cost, foreground, &background);
  };
  offer(nullptr, old_back);
  offer(&old_fore, old_back);
  offer(&old_fore, second);
  if (exact.background != 0) offer(&second, old_back);
  if (exact.foreground != 0) {
    offer(&old_fore, first);
    offer(&first, old_back);
    offer(&first, second);
  }
  if (least >= Patch::forbidden) return exact;
  if (!back) return held;

  const unsigned mask = fore ? Patch::best_mask(*fore->errors, *back->errors) : 0;
  // A new colour is fitted to the samples that it got.
  const auto code_for = [&](const Ink& ink, unsigned samples, std::uint32_t current) {
    if (samples == 0 && ink.code != 0) return current;
    return ink.bytes > 0 && ink.code != 0 && true_colors ? std::bit_cast<std::uint32_t>(patch.mean(samples)) : ink.code;
  };
  return {glyph_table(mode)[mask], mask == 0 ? 0 : code_for(*fore, mask, pen.foreground()),
          code_for(*back, ~mask & patch.full_mask(), pen.background())};
}

/// The glyph stays as it is, and only its colour may be off.
Mark Bargain::choose_tint(const Mark& exact, const Mark& held, const Pen& pen, float move) const {
  constexpr float inked_share = 0.3F;
  const auto error_of = [&](std::uint32_t code) {
    if (code == 0 || exact.foreground == 0) return Patch::forbidden;
    return inked_share * squared_distance(channels_of(pen.color_of(code)), channels_of(pen.color_of(exact.foreground)));
  };
  const float drawn = price_ * (move + (exact.glyph < 0x80 ? 1.0F : 3.0F));
  const float fresh = drawn + price_ * color_bytes(pen, exact.foreground), reused = drawn + error_of(pen.foreground());
  if (held.glyph == exact.glyph && held.background == exact.background &&
      error_of(held.foreground) < std::min(fresh, reused))
    return held;
  return reused < fresh ? Mark{exact.glyph, pen.foreground(), exact.background} : exact;
}

}  // namespace diorama
