// Chooses each cell's glyph and colours, with one cell in each lane.

#include "cells/fit.hpp"

#include <bit>

#include "base/parallel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cells/fit.cpp"
#include <hwy/foreach_target.h>

#include "base/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace diorama::HWY_NAMESPACE {
namespace {

/// The samples of a run of cells.
struct Block {
  int count;
  std::array<Ints, 8> packed;
  std::array<Vectors, 8> colors;
  Floats light;  ///< The sum of brightness times coverage, each from 0 to 1.
};

/// Loads the colours. False if all are clear.
HWY_INLINE bool load_colors(const Color* corner, int stride, Size per_cell, Block& block) {
  Ints seen = splat(0);
  block.count = 0;
  for (int y = 0; y < per_cell.height; ++y) {
    const int* row = reinterpret_cast<const int*>(corner + y * stride);
    const Ints left = load(row);
    const Ints right = per_cell.width == 2 ? load(row + lanes) : left;
    seen = seen | left | right;
    block.packed[block.count++] = per_cell.width == 2 ? hn::ConcatEven(di, right, left) : left;
    if (per_cell.width == 2) block.packed[block.count++] = hn::ConcatOdd(di, right, left);
  }
  return any(byte_of<3>(seen) != splat(0));
}

HWY_INLINE void unpack(const std::uint8_t* brightness, int stride, Size per_cell, Block& block) {
  Ints light = splat(0);
  for (int y = 0, i = 0; y < per_cell.height; ++y) {
    const std::uint8_t* row = brightness + y * stride;
    if (per_cell.width == 2) {
      const Ints pair = hn::PromoteTo(
          di, hn::LoadU(hn::Rebind<std::uint16_t, FloatTag>{}, reinterpret_cast<const std::uint16_t*>(row)));
      light += byte_of<0>(pair) * byte_of<3>(block.packed[i++]);
      light += byte_of<1>(pair) * byte_of<3>(block.packed[i++]);
    } else {
      light += hn::PromoteTo(di, hn::LoadU(hn::Rebind<std::uint8_t, FloatTag>{}, row)) * byte_of<3>(block.packed[i++]);
    }
  }
  block.light = to_floats(light) * splat(1.0F / (255 * 255));
  for (int i = 0; i < block.count; ++i) {
    const Ints color = block.packed[i];
    block.colors[i] = {to_floats(byte_of<0>(color)), to_floats(byte_of<1>(color)), to_floats(byte_of<2>(color))};
  }
}

HWY_INLINE Floats coverage_of(Ints color) { return to_floats(byte_of<3>(color)) * splat(1.0F / 255); }

/// The mean of `weight` samples' worth of colours, as an opaque colour.
HWY_INLINE Ints mean_color(const Vectors& sum, Floats weight) {
  const Vectors mean = sum * (splat(1.0F) / hn::Max(weight, splat(1e-6F)));
  return pack_bytes(nearest(mean.x), nearest(mean.y), nearest(mean.z), splat(255));
}

/// The mask that splits the samples into the two groups of least squared error: the best of the cuts across their
/// principal axis.
HWY_INLINE Ints best_split(const Block& block, const Vectors& total) {
  const Vectors mean = total * splat(1.0F / static_cast<float>(block.count));
  Vectors axis = splat(Vec3{0});
  Floats farthest = splat(0.0F);
  for (int i = 0; i < block.count; ++i) {
    const Vectors offset = block.colors[i] - mean;
    const Floats distance = dot(offset, offset);
    const Mask farther = less(farthest, distance);
    axis = {select(farther, offset.x, axis.x), select(farther, offset.y, axis.y), select(farther, offset.z, axis.z)};
    farthest = hn::Max(farthest, distance);
  }
  // One step of power iteration from the farthest sample.
  Vectors principal = splat(Vec3{0});
  for (int i = 0; i < block.count; ++i) {
    const Vectors offset = block.colors[i] - mean;
    principal = mul_add(offset, dot(offset, axis), principal);
  }
  // The brighter group is always the foreground, so that neighbouring cells share colours more often.
  principal = principal * hn::CopySign(splat(1.0F), principal.x + principal.y + principal.z);
  std::array<Floats, 8> along;
  for (int i = 0; i < block.count; ++i) along[i] = dot(block.colors[i] - mean, principal);

  Floats best_gain = splat(0.0F);
  Floats best_cut = splat(0.0F);
  for (int cut = 0; cut < block.count; ++cut) {
    Floats sum = splat(0.0F);
    Ints members = splat(0);
    for (int i = 0; i < block.count; ++i) {
      const auto above = along[i] > along[cut];
      sum += hn::IfThenElseZero(above, along[i]);
      members -= bits_of(hn::VecFromMask(df, above));
    }
    const Floats gain = sum * sum / to_floats(hn::Max(members * (splat(block.count) - members), splat(1)));
    best_cut = select(less(best_gain, gain), along[cut], best_cut);
    best_gain = hn::Max(best_gain, gain);
  }
  Ints mask = splat(0);
  for (int i = 0; i < block.count; ++i) mask |= hn::IfThenElseZero(less(best_cut, along[i]), splat(1 << i));
  return mask;
}

struct Choice {
  Ints glyph, foreground, background;  ///< The glyph is an index into the table.
};

/// Two colours for the cells that are fully covered, or that lie on a background of our own.
HWY_INLINE void split_colors(Block& block, const Fit& fit, Choice& choice) {
  const Mask whole = fit.background.a != 0 ? hn::FirstN(di, lanes) : choice.glyph == splat((1 << block.count) - 1);
  if (!any(whole)) return;
  const Vectors under = splat(Vec3(fit.background.r, fit.background.g, fit.background.b));
  Vectors total = splat(Vec3{0});
  for (int i = 0; i < block.count; ++i) {
    if (fit.background.a != 0) block.colors[i] = mul_add(block.colors[i] - under, coverage_of(block.packed[i]), under);
    total = total + block.colors[i];
  }
  const Ints mask = best_split(block, total);
  Vectors sum = splat(Vec3{0});
  Floats members = splat(0.0F);
  for (int i = 0; i < block.count; ++i) {
    const Floats member = select(hn::TestBit(mask, splat(1 << i)), splat(1.0F), splat(0.0F));
    sum = mul_add(block.colors[i], member, sum);
    members += member;
  }
  const Ints foreground = mean_color(sum, members);
  const Ints background = mean_color(total - sum, splat(static_cast<float>(block.count)) - members);
  const Mask plain = hn::Or(mask == splat(0), foreground == background);
  choice.glyph = select(whole, hn::IfThenZeroElse(plain, mask), choice.glyph);
  choice.foreground = select(whole, hn::IfThenZeroElse(plain, foreground), choice.foreground);
  choice.background = select(whole, background, choice.background);
}

HWY_INLINE void fit_block(Block& block, const Fit& fit, Cell* cells) {
  Ints covered = splat(0);
  Vectors sum = splat(Vec3{0});
  Floats coverage = splat(0.0F);
  for (int i = 0; i < block.count; ++i) {
    covered |= hn::IfThenElseZero(byte_of<3>(block.packed[i]) > splat(min_coverage - 1), splat(1 << i));
    sum = mul_add(block.colors[i], coverage_of(block.packed[i]), sum);
    coverage += coverage_of(block.packed[i]);
  }
  Choice choice{covered, mean_color(sum, coverage), splat(std::bit_cast<int>(fit.background))};
  if (fit.ramp_length > 0) {
    const Floats steps = splat(static_cast<float>(fit.ramp_length - 1) / static_cast<float>(block.count));
    choice.glyph = hn::ConvertTo(di, hn::MulAdd(block.light, steps, splat(0.5F)));
  }
  const Mask inked = fit.ramp_length > 0 ? less(splat(0.0F), coverage) : covered != splat(0);
  choice.foreground = hn::IfThenElseZero(inked, choice.foreground);
  if (fit.two_colors) split_colors(block, fit, choice);

  const Ints glyph = hn::GatherIndex(di, reinterpret_cast<const int*>(fit.glyphs), choice.glyph);
  const Floats brightness = hn::Min(block.light / hn::Max(coverage, splat(1e-6F)), splat(1.0F));
  scatter(glyph, choice.foreground, choice.background, bits_of(brightness), cells);
}

void fit_rows(const Samples& samples, const Fit& fit, Frame& frame, int begin, int end) {
  const int stride = samples.stride();
  const Cell empty{fit.glyphs[0], Color{}, fit.background};
  Block block;
  std::array<Cell, lanes> tail;
  for (int y = begin; y < end; ++y) {
    const std::span<Cell> row = frame.row(y);
    for (int x = 0; x < std::ssize(row); x += lanes) {
      const std::size_t corner = static_cast<std::size_t>(y) * fit.samples.height * stride + x * fit.samples.width;
      const bool partial = x + lanes > std::ssize(row);
      Cell* cells = partial ? tail.data() : &row[x];
      if (load_colors(&samples.colors()[corner], stride, fit.samples, block)) {
        unpack(&samples.brightness()[corner], stride, fit.samples, block);
        fit_block(block, fit, cells);
      } else {
        std::fill_n(cells, lanes, empty);
      }
      if (partial) std::copy_n(cells, std::ssize(row) - x, &row[x]);
    }
  }
}

}  // namespace
}  // namespace diorama::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace diorama {

void fit_cells(const Samples& samples, const Fit& fit, Frame& frame) {
  constexpr int cells_each = 5000;
  parallel_ranges(frame.size().height, 1 + cells_each / (frame.size().width + 1),
                  [&](std::size_t begin, std::size_t end) {
                    DIORAMA_KERNEL(fit_rows)(samples, fit, frame, static_cast<int>(begin), static_cast<int>(end));
                  });
}

}  // namespace diorama
#endif
