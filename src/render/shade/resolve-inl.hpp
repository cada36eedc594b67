// Combines shaded samples: blended layers over what is behind them, and supersamples into output samples.

HWY_BEFORE_NAMESPACE();
namespace diorama::HWY_NAMESPACE {

/// Where shaded samples go: a corner of the output, or a tile's supersamples. Nearness is 0 only where all is empty.
struct Canvas {
  int* color;
  std::uint8_t* brightness;
  float* nearness;
  int stride;

  HWY_INLINE Shaded read(int offset) const {
    return {load(color + offset),
            hn::PromoteTo(di, hn::LoadU(hn::Rebind<std::uint8_t, FloatTag>{}, brightness + offset))};
  }

  HWY_INLINE void write(int offset, const Shaded& shaded) const {
    store(shaded.color, color + offset);
    hn::StoreU(hn::U8FromU32(hn::BitCast(du, shaded.brightness)), hn::Rebind<std::uint8_t, FloatTag>{},
               brightness + offset);
  }

  /// A tile's rows lie too far apart in the output for the processor to foresee them.
  HWY_INLINE void prefetch(int offset) const {
    __builtin_prefetch(color + offset);
    __builtin_prefetch(brightness + offset);
  }

  void clear(int rows) const {
    std::fill_n(color, rows * stride, 0);
    std::fill_n(brightness, rows * stride, 0);
    std::fill_n(nearness, rows * stride, 0.0F);
  }
};

/// What a blended sample lies on: what is there, or else the backdrop. One too faint to see leaves the place empty.
HWY_INLINE Shaded behind(const Shaded& front, const Shaded& there, Color backdrop) {
  constexpr int faintest = 8;
  const Mask bare =
      hn::And(byte_of<3>(there.color) < splat(int{backdrop.a}), byte_of<3>(front.color) > splat(faintest));
  return {select(bare, splat(std::bit_cast<int>(backdrop)), there.color), there.brightness};
}

HWY_NOINLINE inline Shaded blend(const Shaded& front, const Shaded& back) {
  const Colors over = unpack(front.color), under = unpack(back.color);
  const Floats alpha = hn::MulAdd(under.alpha, splat(1.0F) - over.alpha, over.alpha);
  const Floats share = over.alpha / hn::Max(alpha, splat(1e-6F));
  const Floats brightness =
      hn::MulAdd(to_floats(front.brightness - back.brightness), share, to_floats(back.brightness));
  return {pack(encode(mix(under, over, share).rgb), alpha), nearest(brightness)};
}

/// Sums over the supersamples of each output sample, weighted by their alpha. Colours are summed as squares, which is
/// close to linear light.
struct Sums {
  Vectors color;
  Floats brightness, alpha, nearness;
};

template <int Factor>
HWY_INLINE Sums sum_supersamples(const Canvas& canvas, int offset, int rows) {
  if constexpr (Factor == 1) {
    Sums sums{splat(Vec3{0}), splat(0.0F), splat(0.0F), splat(0.0F)};
    for (int row = 0; row < rows; ++row, offset += Tile::stride) {
      const auto [packed, brightness] = canvas.read(offset);
      const Floats alpha = to_floats(byte_of<3>(packed));
      const Vectors color{to_floats(byte_of<0>(packed)), to_floats(byte_of<1>(packed)), to_floats(byte_of<2>(packed))};
      sums = {mul_add(color * color, alpha, sums.color), hn::MulAdd(to_floats(brightness), alpha, sums.brightness),
              sums.alpha + alpha, hn::Max(sums.nearness, load(canvas.nearness + offset))};
    }
    return sums;
  } else {
    const Sums a = sum_supersamples<Factor / 2>(canvas, offset, rows);
    const Sums b = sum_supersamples<Factor / 2>(canvas, offset + lanes * Factor / 2, rows);
    const auto pairs = [](Floats left, Floats right)
                           HWY_ATTR { return hn::ConcatEven(df, right, left) + hn::ConcatOdd(df, right, left); };
    return {{pairs(a.color.x, b.color.x), pairs(a.color.y, b.color.y), pairs(a.color.z, b.color.z)},
            pairs(a.brightness, b.brightness),
            pairs(a.alpha, b.alpha),
            hn::Max(hn::ConcatEven(df, b.nearness, a.nearness), hn::ConcatOdd(df, b.nearness, a.nearness))};
  }
}

template <int Factor>
void resolve(const Canvas& supersamples, const Rect& rect, const Canvas& output) {
  for (int y = 0; y < rect.height() / Factor; ++y) {
    for (int x = 0; x < rect.width() / Factor; x += lanes) {
      const Sums sums = sum_supersamples<Factor>(supersamples, (y * Tile::stride + x) * Factor, Factor);
      const Floats scale = splat(1.0F) / hn::Max(sums.alpha, splat(1.0F));
      const Vectors mean = sums.color * scale;
      const Floats alpha = sums.alpha * splat(1.0F / (255 * Factor * Factor));
      output.write(y * output.stride + x, {pack({hn::Sqrt(mean.x), hn::Sqrt(mean.y), hn::Sqrt(mean.z)}, alpha),
                                           nearest(sums.brightness * scale)});
      store(sums.nearness, output.nearness + y * output.stride + x);
    }
  }
}

}  // namespace diorama::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
