#include "cells/glyphs.hpp"

#include <cstdint>
#include <utility>

namespace diorama {
namespace {

constexpr std::u32string_view halves = U" ▀▄█";
constexpr std::u32string_view quadrants = U" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";

constexpr GlyphTable listed(std::u32string_view glyphs) {
  GlyphTable table{};
  glyphs.copy(table.data(), glyphs.size());
  return table;
}

/// Unicode's sextants and octants run in mask order, leaving out the patterns that it already had.
constexpr GlyphTable fill_gaps(GlyphTable table, std::size_t masks, char32_t next) {
  for (std::size_t mask = 0; mask < masks; ++mask) {
    if (table[mask] == 0) table[mask] = next++;
  }
  return table;
}

constexpr GlyphTable sextants() {
  GlyphTable table{U' '};
  table[0b010101] = U'▌';
  table[0b101010] = U'▐';
  table[0b111111] = U'█';
  return fill_gaps(table, 64, 0x1FB00);
}

constexpr GlyphTable octants() {
  GlyphTable table{};
  for (unsigned mask = 0; mask < 16; ++mask) table[(mask & 3) * 0x05 | (mask >> 2) * 0x50] = quadrants[mask];
  constexpr std::array<std::pair<int, char32_t>, 10> older{{{0x01, 0x1CEA8},
                                                            {0x02, 0x1CEAB},
                                                            {0x03, 0x1FB82},
                                                            {0x14, 0x1FBE6},
                                                            {0x28, 0x1FBE7},
                                                            {0x3f, 0x1FB85},
                                                            {0x40, 0x1CEA3},
                                                            {0x80, 0x1CEA0},
                                                            {0xc0, 0x2582},
                                                            {0xfc, 0x2586}}};
  for (const auto& [mask, glyph] : older) table[mask] = glyph;
  return fill_gaps(table, 256, 0x1CD00);
}

constexpr GlyphTable braille() {
  constexpr std::array dot_of_sample{0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80};
  GlyphTable table{U' '};
  for (unsigned mask = 1; mask < 256; ++mask) {
    table[mask] = 0x2800;
    for (unsigned sample = 0; sample < 8; ++sample) table[mask] += (mask >> sample & 1) * dot_of_sample[sample];
  }
  return table;
}

constexpr std::array<GlyphTable, modes.size()> glyph_tables{listed(U" █"),  listed(U" "),      listed(U" "), braille(),
                                                            listed(halves), listed(quadrants), sextants(),   octants()};

}  // namespace

const GlyphTable& glyph_table(Mode mode) { return glyph_tables[&info(mode) - modes.data()]; }

std::optional<unsigned> mask_of(Mode mode, char32_t glyph) {
  // No two glyphs of a mode share their low twelve bits.
  using Masks = std::array<std::uint8_t, 4096>;
  static constexpr auto masks = [] {
    std::array<Masks, static_cast<int>(Mode::octant)> all{};
    for (std::size_t i = 0; i < all.size(); ++i) {
      for (unsigned mask = 0; mask < 256; ++mask) {
        if (glyph_tables[i][mask] != 0) all[i][glyph_tables[i][mask] % 4096] = mask;
      }
    }
    return all;
  }();
  const std::size_t place = &info(mode) - modes.data();
  if (place >= masks.size()) return std::nullopt;
  const unsigned mask = masks[place][glyph % 4096];
  return glyph_tables[place][mask] == glyph ? std::optional(mask) : std::nullopt;
}

char32_t glyph_for(Mode mode, unsigned mask) {
  const char32_t glyph = glyph_table(mode)[mask & 255];
  return glyph != 0 ? glyph : U' ';
}

}  // namespace diorama
