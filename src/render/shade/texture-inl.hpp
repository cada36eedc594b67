// Trilinear texture filtering, in linear light.

HWY_BEFORE_NAMESPACE();
namespace diorama::HWY_NAMESPACE {

struct Uvs {
  Floats u, v;
};

/// Texture coordinates, and how they change towards the next column and the next row of samples.
struct Footprint {
  Uvs at, per_column, per_row;
};

/// Brings a coordinate into 0 to 1.
HWY_INLINE Floats wrap_coordinate(Floats value, Wrap wrap) {
  if (wrap == Wrap::repeat) value -= hn::Floor(value);
  if (wrap == Wrap::mirror) value = hn::Abs(hn::NegMulAdd(hn::Round(value * splat(0.5F)), splat(2.0F), value));
  return clamp(value, 0, 1);
}

/// The two texels on either side of a coordinate, and the share of the second.
struct Straddle {
  Ints first, second;
  Floats share;
};

HWY_INLINE Straddle straddle(Floats coordinate, Ints size, Wrap wrap, bool square) {
  const Floats place = hn::MulSub(coordinate, to_floats(size), splat(0.5F));
  const Floats before = hn::Floor(place);
  const Ints index = nearest(before);
  const Ints last = size - splat(1);
  const bool repeats = wrap == Wrap::repeat;
  return {select(index < splat(0), repeats ? last : splat(0), index),
          select(index < last, index + splat(1), repeats ? splat(0) : last),
          square ? hn::Floor(place - before + splat(0.5F)) : place - before};
}

HWY_NOINLINE inline Colors sample_level(const TextureMap& map, Ints level, const Uvs& uv) {
  const Texture::Level* const levels = map.texture.levels().data();
  const Vectors layout = gather([&, chosen = level](int lane) { return levels + lane_of(chosen, lane); });
  const Ints width = bits_of(layout.x);
  const Straddle x = straddle(uv.u, width, map.wrap_u, map.nearest);
  const Straddle y = straddle(splat(1.0F) - uv.v, bits_of(layout.y), map.wrap_v, map.nearest);
  const int* const texels = reinterpret_cast<const int*>(map.texture.texels().data());
  const auto row = [&](Ints index) HWY_ATTR {
    const Ints start = bits_of(layout.z) + index * width;
    return mix(unpack(hn::GatherIndex(di, texels, start + x.first)),
               unpack(hn::GatherIndex(di, texels, start + x.second)), x.share);
  };
  return mix(row(y.first), row(y.second), y.share);
}

inline Colors sample(const TextureMap& map, const Footprint& footprint) {
  const auto transformed = [&](const Uvs& uv, float w)
                               HWY_ATTR { return map.texture_from_uv * Vectors{uv.u, uv.v, splat(w)}; };
  const auto levels = map.texture.levels();
  const auto texels_squared = [&](const Uvs& step) HWY_ATTR {
    const Vectors texels = transformed(step, 0) * splat(Vec3(levels[0].width, levels[0].height, 0));
    return dot(texels, texels);
  };
  // A float's bits are close to a linear function of its logarithm.
  const Floats stretch = hn::Max(texels_squared(footprint.per_column), texels_squared(footprint.per_row));
  const Floats level = clamp(hn::MulAdd(to_floats(bits_of(stretch)), splat(0x1p-24F), splat(-63.5F)), 0,
                             static_cast<float>(levels.size() - 1));

  const Vectors at = transformed(footprint.at, 1);
  const Uvs uv{wrap_coordinate(at.x, map.wrap_u), wrap_coordinate(at.y, map.wrap_v)};
  const Floats finer = hn::Floor(level);
  const Colors color = sample_level(map, nearest(finer), uv);
  if (!any(less(finer, level))) return color;
  return mix(color, sample_level(map, nearest(hn::Ceil(level)), uv), level - finer);
}

}  // namespace diorama::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
